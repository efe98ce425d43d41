//! Hints, hovers and views.

use gamespec_analysis::{BlockSelector, Stage};
use gamespec_model::Anchor;
use gamespec_plugin::localized::localize_shapes;
use gamespec_plugin::{Shape, View};

fn render_markdown(shapes: &[gamespec_plugin::Shape]) -> String {
    gamespec_render::render_markdown(&localize_shapes(shapes, Default::default()), Default::default())
}

fn render_csv(shapes: &[gamespec_plugin::Shape]) -> String {
    gamespec_render::render_csv(&localize_shapes(shapes, Default::default()), Default::default())
}

use crate::harness::{File, KAYLES, NIM};

fn build_view(text: &str, view: &View) -> Vec<Shape> {
    let file = File::new(text);
    file.host.snapshot().build_view(file.document, BlockSelector::Default, view).unwrap().unwrap()
}

fn render_start_hover(text: &str) -> String {
    let (file, offset) = (File::new(text), text.find("start ").unwrap() + "start ".len());
    let hover = file.host.snapshot().compute_hover(file.document, offset.try_into().unwrap(), Stage::Full);
    render_markdown(&hover.unwrap().unwrap().documentation.body)
}

#[test]
fn a_sum_shows_its_parts_their_xor_and_the_move() {
    let results = File::new(&format!("{KAYLES}ask kayles(5) + nim(3)\n{NIM}")).get_results();
    let note = results.blocks[0].questions[0].answer.as_ref().unwrap().note.clone().unwrap();
    assert!(note.text.to_string().contains("*4 + *3 = *7"), "{}", note.text);
    let details = render_markdown(&note.details);
    for fragments in
        ["100", "011", "111", "`knock(2, 0)` does that", "`kayles(0) + kayles(3)`, of value `*3`"]
    {
        assert!(details.contains(fragments), "{fragments} in {details}");
    }
}

#[test]
fn a_start_and_the_state_line_show_values() {
    let results = File::new(&format!("{KAYLES}start 6")).get_results();
    let report = results.blocks[0].report.as_ref().unwrap();
    let hint = |anchor| &report.hints.iter().find(|hint| hint.anchor == anchor).unwrap().note;
    assert!(hint(Anchor::Start(0)).text.to_string().contains("*3"));
    assert!(hint(Anchor::Field(0)).text.to_string().starts_with("*0 *1 *2 *3 *1 *4"));
    assert!(render_markdown(&hint(Anchor::Field(0)).details).contains("from 71 on"));
}

#[test]
fn an_ordinary_game_shows_its_value_when_that_is_cheap() {
    assert!(render_start_hover(&format!("{NIM}start 9")).contains("`*9`"));
    let misere = format!("{NIM}start 9\nend when stuck: last_mover loses");
    assert!(!render_start_hover(&misere).contains("Grundy"));
}

#[test]
fn the_sequence_is_a_table_and_a_plot() {
    let text = format!("{KAYLES}start 5");
    assert_eq!(
        render_csv(&build_view(
            &text,
            &View::Table { from: None, for_export: false, range: Default::default() }
        ))
        .lines()
        .collect::<Vec<_>>(),
        ["n,grundy", "0,0", "1,1", "2,2", "3,3", "4,1", "5,4"]
    );
    let Shape::Plot(plot) = &build_view(&text, &View::Picture)[0] else { panic!("no plot") };
    assert_eq!(plot.series[0].points[5], (5.0, 4.0));
}

#[test]
fn an_octal_line_has_no_hints_for_its_expanded_moves() {
    let file = File::new("octal \"0.77\"\nstart 2");
    assert_eq!(file.list_problems(), [""; 0]);
    let results = file.get_results();
    let hints = &results.blocks[0].report.as_ref().unwrap().hints;
    assert!(hints.iter().any(|hint| hint.anchor == Anchor::Field(0)));
    assert!(!hints.iter().any(|hint| matches!(hint.anchor, Anchor::Move(_))));
}
