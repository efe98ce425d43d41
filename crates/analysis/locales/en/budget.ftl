budget-overruns = nothing is worked out from here on, since { $count } earlier questions or blocks were too large
budget-items = nothing is worked out from here on, since the earlier answers hold over { $millions } million values
budget-work = nothing is worked out from here on, since earlier questions or blocks used up the work allowed for a file
budget-help = make those smaller, or remove them

budget-reduced = earlier searches used up the work allowed for a file, so this one stopped at { GROUP($count) } positions
budget-reduced-help = make the earlier blocks and questions smaller, move this one above them, or raise `limit`
budget-block-unsolved = this block is not solved: { $reason }
