use crate::support::{TOUR, format};

#[test]
fn formatted_text_is_unchanged() {
    assert_eq!(format(TOUR), TOUR);
    let windows = format!("\u{feff}{}", TOUR.replace('\n', "\r\n"));
    assert_eq!(format(&windows), windows);
}

#[test]
fn any_spacing_is_normalized() {
    let (_, code) = TOUR.split_once('\n').unwrap();
    let loose = code.replace(", ", " ,").replace('(', " ( ").replace(" = ", "=").replace("\n    ", "\n");
    assert_eq!(format(&loose.replace('\n', " \n\t")), code);
}

#[test]
fn layout() {
    for (text, expected) in [
        ("", ""),
        (" \n\n", ""),
        ("\n\nstate n\n\n\n\nstart 7", "state n\n\nstart 7\n"),
        ("state n\r\nstart 7", "state n\r\nstart 7\r\n"),
        ("state n\rstart 7\n", "state n\rstart 7\n"),
        ("move when n⩽2×k:n−=1", "move when n <= 2 * k: n -= 1\n"),
        ("start-1\nstart(1,2)\nask 7 %-2+7%2", "start -1\nstart (1, 2)\nask 7 % -2 + 7 % 2\n"),
        ("ask 2 ** n+(a+b)**2", "ask 2**n + (a + b) ** 2\n"),
        ("ask[[\n1,\n# two\n2],\n3\n]", "ask [[\n    1,\n    # two\n    2],\n    3\n]\n"),
        ("  #  a  \nstart 7# b\nstart  1+2     # c", "#  a\nstart 7  # b\nstart 1 + 2    # c\n"),
    ] {
        assert_eq!(format(text), expected, "{text:?}");
    }
}

#[test]
fn a_broken_statement_is_not_touched() {
    let broken = "  move  when n=2 :\n\n\n n −= 2";
    assert_eq!(format(&format!("state   n\n{broken}\nstart   7")), format!("state n\n{broken}\nstart 7\n"));
}
