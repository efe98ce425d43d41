list-and = { $others } and { $last }
list-or = { $others } or { $last }
grouped-number = { GROUP($number) }
sentence = { CAPITALIZE($clause) }.

severity-error = error
severity-warning = warning
severity-information = information

did-you-mean-help = did you mean `{ $suggestion }`?
confusable-name-help =
    it looks like `{ $suggestion }`, but has the { $found_script ->
        [latin] Latin
       *[cyrillic] Cyrillic
    } letter `{ $found }` where that has the { $expected_script ->
        [latin] Latin
       *[cyrillic] Cyrillic
    } `{ $expected }`
fix-change-name = Change to `{ $suggestion }`
