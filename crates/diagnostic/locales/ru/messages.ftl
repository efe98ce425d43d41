list-and = { $others } и { $last }
    .genitive = { FORM($others, "genitive") } и { FORM($last, "genitive") }
    .accusative = { FORM($others, "accusative") } и { FORM($last, "accusative") }
list-or = { $others } или { $last }
    .genitive = { FORM($others, "genitive") } или { FORM($last, "genitive") }
    .accusative = { FORM($others, "accusative") } или { FORM($last, "accusative") }
grouped-number = { GROUP($number) }
sentence = { CAPITALIZE($clause) }.

severity-error = ошибка
severity-warning = предупреждение
severity-information = сведения

did-you-mean-help = возможно, имелось в виду `{ $suggestion }`?
confusable-name-help =
    имя похоже на `{ $suggestion }`, но в нём стоит { $found_script ->
        [latin] латинская
       *[cyrillic] русская
    } буква `{ $found }` вместо { $expected_script ->
        [latin] латинской
       *[cyrillic] русской
    } `{ $expected }`
fix-change-name = Заменить на `{ $suggestion }`
