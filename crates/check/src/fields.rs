//! The fields of a game, with their shapes and types.

use gamespec_diagnostic::{Message, message};
use gamespec_model::{Domain, Name, Value};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::ty::Ty;

#[derive(Default)]
pub(crate) struct StateFields {
    pub(crate) fields: IndexMap<Name, StateField, FxBuildHasher>,
    /// Whether all fields are known and none has an error.
    pub(crate) is_complete: bool,
    pub(crate) mentions_player: bool,
    pub(crate) cell_count: usize,
    /// The domain of the fields that have a symbol as their default and no set of their own.
    pub(crate) symbol_domain: Option<Domain>,
}

pub(crate) struct StateField {
    pub(crate) shape: Vec<usize>,
    /// [`Ty::Unknown`] if the field has an error.
    pub(crate) cell_type: Ty,
    pub(crate) domain: Domain,
    pub(crate) default: Option<Value>,
}

impl StateField {
    /// Returns the type of the field with `index_count` indices applied.
    pub(crate) fn get_indexed_type(&self, index_count: usize) -> Ty {
        self.shape.iter().skip(index_count).fold(self.cell_type.clone(), |ty, _| Ty::list(ty))
    }

    /// Returns the type and length of the field with `index_count` indices applied: "list of 3 whole
    /// numbers".
    pub(crate) fn describe_contents(&self, index_count: usize) -> Message {
        match self.shape.get(index_count) {
            Some(length) => {
                message!("type-sized-list", length, item = self.get_indexed_type(index_count + 1).describe())
            }
            None => self.cell_type.describe(),
        }
    }
}

impl StateFields {
    /// Returns whether a tuple holds the fields in order, and not the items of the only field.
    pub(crate) fn spreads_tuples(&self) -> bool {
        self.fields.len() > 1 || self.fields.values().all(|field| field.shape.is_empty())
    }

    /// Returns whether a tuple or single value of type `ty` converts to a position.
    pub(crate) fn accepts_as_position(&self, ty: &Ty) -> bool {
        let value_types = match ty {
            Ty::Tuple(items) if self.spreads_tuples() => items,
            _ => std::slice::from_ref(ty),
        };
        value_types.len() <= self.fields.len()
            && self.fields.values().enumerate().all(|(index, field)| match value_types.get(index) {
                Some(ty) => ty.matches_field_shape(&field.shape, &field.cell_type),
                None => field.default.is_some(),
            })
    }
}
