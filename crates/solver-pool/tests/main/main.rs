mod checker;
mod fixture;
mod properties;
mod reference;
