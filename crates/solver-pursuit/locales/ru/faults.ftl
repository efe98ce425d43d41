## Validation

invalid-capture-count = целью должна быть хотя бы одна поимка
no-pursuer = в этой задаче нет ни одного преследователя
no-pursuer-help = добавьте строку вида `pursuer волк: (2, 0)`
no-evader = в этой задаче нет ни одного убегающего
no-evader-help = добавьте строку вида `evader заяц: (0, 0)`
invalid-dimensions = у точки должно быть от 1 до { $limit } координат, а у точки `{ $name }` их { $count }
dimension-mismatch =
    у точки `{ $name }` { $count } { $count ->
        [one] координата
        [few] координаты
       *[many] координат
    }, а у точки `{ $first_name }` — { $first_count }
dimension-mismatch-help = все преследователи и убегающие движутся в одном пространстве
invalid-coordinates = координаты точки `{ $name }` должны быть числами
too-many-evaders = число убегающих в этой задаче — { $count }, а допускается не больше { $limit }
too-many-pursuers =
    число преследователей в этой задаче — { $count }, а при { $evader_count } { $evader_count ->
        [one] убегающем
       *[many] убегающих
    } в пространстве размерности { $dimensions } допускается не больше { $limit }
too-many-digits = в координатах допускается по { $limit } цифр до и после десятичной точки, а для точки `{ $name }` нужно больше
work-limit = для решения этой задачи нужно слишком много вычислений
work-limit-help = уменьшите число преследователей, убегающих или цифр в координатах

## Functions

undecided-function = исход не определён (`undecided`), поэтому значение `{ $function }()` неизвестно
no-delta-immediate = величина δ не определена: цель достигнута в начальный момент
no-delta-changing-targets = единого значения δ нет: преследователям приходится менять цели
no-time-bound = поимка гарантирована, но её время заранее неизвестно
no-time-bound-escape = времени поимки нет: убегающие уклоняются (`escape`)
no-escape-direction = направления уклонения нет: поимка гарантирована (`capture`)
unsupported-function = функция `{ $function }` не определена для задачи преследования
