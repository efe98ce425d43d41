//! The `play` command. It reads the game only through [`View::Play`].

mod input;
mod shapes;

use std::io::{self, BufRead, IsTerminal, Read};

use gamespec_analysis::BlockSelector;
use gamespec_diagnostic::{Message, message};
use gamespec_plugin::{MoveOption, PlayState, Shape, View};

use crate::arguments::Input;
use crate::exit_status::{CommandError, CommandResult, ExitStatus, describe_io_error};
use crate::file_session::FileSession;
use crate::locale::format_message;
use crate::{output, source};
use input::{PromptInput, matches_keyword};

const MAX_INPUT_LINE_BYTES: u64 = 1 << 16;

struct PlaySession {
    /// For each player, whether the user makes its moves.
    is_user_player: Vec<bool>,
    /// The [`MoveOption::index`] of each move so far.
    path: Vec<usize>,
    /// The length of `path` before each of the user's moves.
    undo_path_lengths: Vec<usize>,
}

/// `side` is the value of `--as`.
pub(super) fn run(input: &Input, side: Option<&str>) -> CommandResult {
    if source::is_standard_input(&input.file) {
        return Err(CommandError::new(message!("play-standard-input")));
    }
    let file_session = FileSession::open_leaked(input)?;
    let mut play_session: Option<PlaySession> = None;
    loop {
        let path = play_session.as_ref().map_or(Vec::new(), |session| session.path.clone());
        let view = View::Play { from: None, path };
        let state = match file_session
            .run_query(|snapshot, document| snapshot.build_view(document, BlockSelector::Default, &view))
        {
            Ok(shapes) => extract_play_state(shapes)?,
            Err(error) => return file_session.report_request_error(error),
        };
        let session = match &mut play_session {
            Some(session) => session,
            None => play_session.insert(PlaySession::start(&state, side)?),
        };
        if !session.advance(&state)? {
            return Ok(ExitStatus::Success);
        }
    }
}

fn extract_play_state(shapes: Vec<Shape>) -> CommandResult<Box<PlayState>> {
    let state = shapes
        .into_iter()
        .find_map(|shape| if let Shape::PlayState(state) = shape { Some(state) } else { None });
    state.ok_or_else(|| CommandError::new(message!("play-unsupported-block")))
}

/// Returns, for each player, whether `side` selects it. An exact player name takes precedence over the keywords
/// `first` and `second`, which count from the player to move.
fn select_user_players(state: &PlayState, side: Option<&str>) -> CommandResult<Vec<bool>> {
    let (player_count, first) = (state.players.len(), state.mover.unwrap_or(0));
    let selected = match side.map(|side| (side, state.players.iter().position(|name| name == side))) {
        None => first,
        Some((_, Some(player))) => player,
        Some((side, None)) if matches_keyword(side, &message!("keywords-all")) => {
            return Ok(vec![true; player_count]);
        }
        Some((side, None)) if matches_keyword(side, &message!("keywords-first")) => first,
        Some((side, None)) if matches_keyword(side, &message!("keywords-second")) => {
            (first + 1) % player_count
        }
        Some((side, None)) => {
            state.player_titles.iter().position(|title| matches_keyword(side, title)).ok_or_else(|| {
                let players = Message::join(&state.player_titles, ", ");
                CommandError::new(message!("play-unknown-player", name = side))
                    .with_help(message!("play-unknown-player-help", players))
            })?
        }
    };
    Ok((0..player_count).map(|player| player == selected).collect())
}

fn print_paragraph(text: Message) -> CommandResult<bool> {
    output::print_shapes(&[Shape::Text(text)])
}

impl PlaySession {
    fn start(state: &PlayState, side: Option<&str>) -> CommandResult<Self> {
        let is_user_player = select_user_players(state, side)?;
        let list_players = |is_user: bool| {
            let players =
                state.player_titles.iter().zip(&is_user_player).filter(|(_, flag)| **flag == is_user);
            Message::join_with_and(players.map(|(name, _)| name))
        };
        let mut sentences = vec![match is_user_player.contains(&false) {
            true => message!("play-sides", own = list_players(true), opponents = list_players(false)),
            false => message!("play-all-sides", own = list_players(true)),
        }];
        sentences.extend(state.board.is_none().then(|| message!("play-start", position = state.position)));
        print_paragraph(Message::join(sentences, " "))?;
        print_paragraph(message!("play-commands"))?;
        Ok(Self { is_user_player, path: Vec::new(), undo_path_lengths: Vec::new() })
    }

    /// Makes or undoes one move. Returns false if the user quits or standard output is closed.
    fn advance(&mut self, state: &PlayState) -> CommandResult<bool> {
        if let Some(mover) = state.mover.filter(|&mover| !self.is_user_player[mover]) {
            let option = shapes::find_best_move(state).or(state.options.first());
            let option = option.ok_or_else(|| CommandError::new(message!("play-no-solver-move")))?;
            return self.apply_move(state, mover, option);
        }
        output::print_text("\n")?;
        output::print_shapes(&shapes::build_position_shapes(state))?;
        while let Some(line) = read_line(state)? {
            match (PromptInput::parse(&line, state), state.mover) {
                (PromptInput::Move(option), Some(mover)) => {
                    self.undo_path_lengths.push(self.path.len());
                    return self.apply_move(state, mover, option);
                }
                (PromptInput::Undo, _) => match self.undo_path_lengths.pop() {
                    Some(length) => {
                        self.path.truncate(length);
                        return print_paragraph(message!("play-undone"));
                    }
                    None => print_paragraph(message!("play-nothing-to-undo"))?,
                },
                (PromptInput::Quit, _) => break,
                (PromptInput::History, _) => {
                    output::print_shapes(&[Shape::MoveSequence(state.history.clone())])?
                }
                (_, None) => print_paragraph(message!("play-finished"))?,
                (PromptInput::Hint, _) => output::print_shapes(&shapes::build_hint_shapes(state))?,
                (PromptInput::Moves, _) => {
                    output::print_shapes(&[shapes::build_move_table(state, usize::MAX, false)])?
                }
                (PromptInput::Help, _) => print_paragraph(message!("play-commands"))?,
                (PromptInput::Unknown, _) => {
                    let sentences = [message!("play-illegal-move", input = line), message!("play-commands")];
                    print_paragraph(Message::join(sentences, " "))?
                }
            };
        }
        Ok(false)
    }

    fn apply_move(&mut self, state: &PlayState, mover: usize, option: &MoveOption) -> CommandResult<bool> {
        self.path.push(option.index);
        let (player, position) = (&state.player_titles[mover], &option.position);
        let move_name = format_message(&option.title);
        print_paragraph(match state.board {
            Some(_) => message!("play-move", player, move_name),
            None if move_name == *position => message!("play-move-to-node", player, position),
            None => message!("play-move-with-position", player, move_name, position),
        })
    }
}

/// Prints the prompt and reads a trimmed line. Returns `None` at the end of input, or if standard output is closed.
fn read_line(state: &PlayState) -> CommandResult<Option<String>> {
    let prompt = match state.mover.map(|mover| &state.player_titles[mover]) {
        Some(player) if state.board.is_some() => player.into(),
        Some(player) => message!("play-prompt", player, position = state.position),
        None => message!("play-prompt-finished"),
    };
    if !output::print_text(&format!("{}> ", output::format_for_terminal(&prompt)))? {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    (io::stdin().lock().take(MAX_INPUT_LINE_BYTES).read_until(b'\n', &mut bytes)).map_err(|error| {
        CommandError::new(message!("play-cannot-read", reason = describe_io_error(&error)))
    })?;
    let line = String::from_utf8_lossy(&bytes).trim().to_owned();
    // A terminal echoes its input. Piped input is echoed here, so that both transcripts are the same.
    if bytes.is_empty() || !io::stdin().is_terminal() {
        output::print_line(&line.as_str().into())?;
    }
    Ok((!bytes.is_empty()).then_some(line))
}
