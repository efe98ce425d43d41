//! Colours for a light and a dark theme.

use gamespec_plugin::localized::CellStyle;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// Light or dark, by the viewer's `prefers-color-scheme`.
    #[default]
    System,
    Light,
    Dark,
}

/// A page that shows a picture inline may set `--gamespec-NAME` to replace a colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Colour {
    name: &'static str,
    light: &'static str,
    dark: &'static str,
}

impl Colour {
    pub(super) const BACKGROUND: Self = Self::new("paper", "#ffffff", "#1e1e1e");
    pub(super) const FOREGROUND: Self = Self::new("ink", "#1f2328", "#e6e6e6");
    pub(super) const FAINT: Self = Self::new("faint", "#59636e", "#a5adb6");
    pub(super) const RULE: Self = Self::new("rule", "#d8dde3", "#3f444a");
    /// For lost positions in a heat map. It differs from the other fills in brightness as well as in hue.
    pub(super) const STRONG: Self = Self::new("strong", "#a3320b", "#ffb07c");
    pub(super) const SERIES: [Self; 6] = [
        Self::new("series-1", "#0969b5", "#62b0f5"),
        Self::new("series-2", "#c94f00", "#ffa15e"),
        Self::new("series-3", "#00805d", "#4fd1a5"),
        Self::new("series-4", "#a6418a", "#e695cf"),
        Self::new("series-5", "#8a6a00", "#e3c65b"),
        Self::new("series-6", "#5b55c4", "#aaa5ff"),
    ];

    const fn new(name: &'static str, light: &'static str, dark: &'static str) -> Self {
        Self { name, light, dark }
    }

    /// Returns the background of a label.
    pub(crate) fn from_style(style: CellStyle) -> Self {
        match style {
            CellStyle::Plain => Self::new("plain", "#f4f6f8", "#2a2d31"),
            CellStyle::Win => Self::new("win", "#d9ebfb", "#1d3a57"),
            CellStyle::Loss => Self::new("loss", "#ffc7a1", "#8a3f12"),
            CellStyle::Draw => Self::new("draw", "#f5efc6", "#4a4623"),
            CellStyle::Unknown => Self::new("unknown", "#e9e9e9", "#353535"),
        }
    }

    pub(crate) fn light(self) -> &'static str {
        self.light
    }
}

/// A colour as the value of `fill` or `stroke`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Paint(pub(super) &'static str, pub(super) Colour);

impl Paint {
    /// The attribute has the light colour, for viewers without CSS. [`build_style_sheet`] selects by it.
    pub(super) fn format_attribute(self) -> String {
        format!(r#"{}="{}""#, self.0, self.1.light)
    }
}

pub(super) fn build_style_sheet(paints: &[Paint], theme: Theme) -> String {
    let rules = |theme: fn(Colour) -> &'static str| -> String {
        let rule = |paint: &Paint| {
            let Paint(property, colour) = *paint;
            let (selector, name, fallback) = (paint.format_attribute(), colour.name, theme(colour));
            format!(".gamespec [{selector}]{{{property}:var(--gamespec-{name},{fallback})}}")
        };
        paints.iter().map(rule).collect()
    };
    let (light, dark) = (rules(|colour| colour.light), rules(|colour| colour.dark));
    match theme {
        Theme::Light => light,
        Theme::Dark => dark,
        Theme::System => format!("{light}@media (prefers-color-scheme:dark){{{dark}}}"),
    }
}
