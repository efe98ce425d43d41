mod checker;
mod properties;
mod reference;
mod scene;
