//! Document symbols, folding ranges and semantic tokens.

use gamespec_analysis::{Cancellable, OutlineItem, Snapshot, SymbolKind as Kind};
use tower_lsp::lsp_types::*;

use crate::client_features::ClientFeatures;
use crate::revision::Revision;
use crate::text::Text;

/// Clients request the outline after each edit, and serializing a response blocks all other messages.
const MAX_OUTLINE_ITEMS: usize = 5000;
/// Beyond this count, only the client's grammar highlights the text.
const MAX_TOKENS: usize = 50_000;

const TOKEN_TYPES: [SemanticTokenType; 8] = [
    SemanticTokenType::CLASS,
    SemanticTokenType::VARIABLE,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::PROPERTY,
    SemanticTokenType::METHOD,
    SemanticTokenType::ENUM_MEMBER,
    SemanticTokenType::PARAMETER,
    SemanticTokenType::KEYWORD,
];

/// Returns the representations of `kind` in semantic tokens, in the outline and in completions.
pub(super) fn convert_symbol_kind(kind: Kind) -> (SemanticTokenType, SymbolKind, CompletionItemKind) {
    use {CompletionItemKind as Item, SemanticTokenType as Token, SymbolKind as Symbol};
    match kind {
        Kind::Block => (Token::CLASS, Symbol::CLASS, Item::CLASS),
        Kind::Constant => (Token::VARIABLE, Symbol::CONSTANT, Item::CONSTANT),
        Kind::Function | Kind::Strategy => (Token::FUNCTION, Symbol::FUNCTION, Item::FUNCTION),
        Kind::Field => (Token::PROPERTY, Symbol::FIELD, Item::FIELD),
        Kind::Move => (Token::METHOD, Symbol::METHOD, Item::METHOD),
        Kind::Player | Kind::Symbol | Kind::Position | Kind::Label => {
            (Token::ENUM_MEMBER, Symbol::ENUM_MEMBER, Item::ENUM_MEMBER)
        }
        Kind::Parameter => (Token::PARAMETER, Symbol::VARIABLE, Item::VARIABLE),
        Kind::Variable => (Token::VARIABLE, Symbol::VARIABLE, Item::VARIABLE),
        Kind::Keyword | Kind::Statement => (Token::KEYWORD, Symbol::KEY, Item::KEYWORD),
    }
}

pub(super) fn build_legend() -> SemanticTokensLegend {
    use SemanticTokenModifier as Modifier;
    let token_modifiers = vec![Modifier::DECLARATION, Modifier::DEFAULT_LIBRARY, Modifier::READONLY];
    SemanticTokensLegend { token_types: TOKEN_TYPES.into(), token_modifiers }
}

pub(crate) fn list_semantic_tokens(
    snapshot: &Snapshot,
    file: &Revision,
) -> Cancellable<SemanticTokensResult> {
    let mut previous = Position::default();
    let tokens =
        snapshot.list_semantic_tokens(file.document)?.into_iter().take(MAX_TOKENS).filter_map(|token| {
            let (converted_type, ..) = convert_symbol_kind(token.kind);
            let token_type = TOKEN_TYPES.iter().position(|candidate| *candidate == converted_type)? as u32;
            let Range { start, end } = file.text.to_range(token.span);
            let preceding = std::mem::replace(&mut previous, start);
            let modifiers = [token.is_declaration, token.is_built_in, token.kind == Kind::Constant];
            Some(SemanticToken {
                delta_line: start.line - preceding.line,
                delta_start: start.character
                    - if start.line == preceding.line { preceding.character } else { 0 },
                length: end.character - start.character,
                token_type,
                token_modifiers_bitset: modifiers
                    .iter()
                    .rfold(0, |bits, &is_set| bits << 1 | u32::from(is_set)),
            })
        });
    Ok(SemanticTokens { result_id: None, data: tokens.collect() }.into())
}

pub(crate) fn build_outline(
    snapshot: &Snapshot,
    file: &Revision,
    client: ClientFeatures,
) -> Cancellable<DocumentSymbolResponse> {
    let mut blocks = snapshot.build_outline(file.document)?;
    blocks.truncate(MAX_OUTLINE_ITEMS);
    let mut remaining_count = MAX_OUTLINE_ITEMS - blocks.len();
    for block in &mut blocks {
        block.children.truncate(remaining_count);
        remaining_count -= block.children.len();
    }
    Ok(match client.hierarchical_symbols {
        true => convert_outline_items(&file.text, blocks).into(),
        false => flatten_outline(file, &blocks).into(),
    })
}

#[expect(deprecated, reason = "the field `deprecated` has to be filled in")]
fn flatten_outline(file: &Revision, blocks: &[OutlineItem]) -> Vec<SymbolInformation> {
    let convert_item = |item: &OutlineItem, container: Option<&OutlineItem>| SymbolInformation {
        name: item.name.clone(),
        kind: convert_symbol_kind(item.kind).1,
        location: Location::new(file.uri.clone(), file.text.to_range(item.span)),
        container_name: container.map(|block| block.name.clone()),
        tags: None,
        deprecated: None,
    };
    let symbols = blocks.iter().flat_map(|block| {
        let children = block.children.iter().map(|item| convert_item(item, Some(block)));
        std::iter::once(convert_item(block, None)).chain(children)
    });
    symbols.collect()
}

#[expect(deprecated, reason = "the field `deprecated` has to be filled in")]
fn convert_outline_items(text: &Text, items: Vec<OutlineItem>) -> Vec<DocumentSymbol> {
    let convert_item = |item: OutlineItem| DocumentSymbol {
        name: item.name,
        detail: Some(item.detail),
        kind: convert_symbol_kind(item.kind).1,
        range: text.to_range(item.span),
        selection_range: text.to_range(item.name_span),
        children: Some(convert_outline_items(text, item.children)),
        tags: None,
        deprecated: None,
    };
    items.into_iter().map(convert_item).collect()
}

pub(crate) fn list_folds(snapshot: &Snapshot, file: &Revision) -> Cancellable<Vec<FoldingRange>> {
    let folds = snapshot.list_folds(file.document)?.into_iter().map(|fold| {
        let Range { start, end } = file.text.to_range(fold.span);
        let kind = fold.is_comment.then_some(FoldingRangeKind::Comment);
        FoldingRange { start_line: start.line, end_line: end.line, kind, ..FoldingRange::default() }
    });
    Ok(folds.collect())
}
