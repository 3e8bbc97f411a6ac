//! Declares a figure's parameters once, as a struct with typed fields.

use crate::parameter::{Control, Parameter, Value, Values};

/// A figure's parameters as it reads them. Written by [`settings!`].
pub(crate) trait Settings: Sized {
    fn parameters() -> Vec<Parameter>;
    /// `values` have been checked against the parameters.
    fn from_values(values: &Values) -> Option<Self>;
    fn to_values(&self) -> Values;
}

/// The type of a field.
pub(crate) trait Setting: Sized {
    const IS_WHOLE: bool = false;
    fn from_value(value: &Value) -> Option<Self>;
    fn to_value(&self) -> Value;
}

/// Defines `struct Settings` from lines such as `delay: f64 = slider(…).unit("ms"),`.
macro_rules! settings {
    ($($field:ident: $type:ty = $parameter:expr,)*) => {
        pub struct Settings {
            $($field: $type,)*
        }

        impl $crate::settings::Settings for Settings {
            fn parameters() -> Vec<$crate::Parameter> {
                vec![$($crate::settings::declare::<$type>(stringify!($field), $parameter),)*]
            }

            fn from_values(values: &$crate::Values) -> Option<Self> {
                use $crate::settings::Setting;
                Some(Self { $($field: Setting::from_value(values.get(stringify!($field))?)?,)* })
            }

            fn to_values(&self) -> $crate::Values {
                use $crate::settings::Setting;
                [$((stringify!($field).into(), self.$field.to_value()),)*].into()
            }
        }
    };
}
pub(crate) use settings;

pub(crate) fn declare<T: Setting>(name: &'static str, mut parameter: Parameter) -> Parameter {
    if let Control::Slider { is_whole, .. } = &mut parameter.control {
        *is_whole = T::IS_WHOLE;
    }
    Parameter { name, ..parameter }
}

macro_rules! plain_setting {
    ($type:ty, $variant:ident) => {
        impl Setting for $type {
            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner.clone()) } else { None }
            }

            fn to_value(&self) -> Value {
                Value::$variant(self.clone())
            }
        }
    };
}
plain_setting!(f64, Number);
plain_setting!(bool, Flag);
plain_setting!(Vec<f64>, Samples);

impl Setting for usize {
    const IS_WHOLE: bool = true;

    fn from_value(value: &Value) -> Option<Self> {
        f64::from_value(value).map(|number| number as usize)
    }

    fn to_value(&self) -> Value {
        Value::Number(*self as f64)
    }
}

/// An enum that the reader chooses from. Written by [`choices!`].
pub(crate) trait Choice: Copy + PartialEq + 'static {
    /// Each variant with its name and its label.
    const OPTIONS: &[(Self, &str, &str)];
}

impl<T: Choice> Setting for T {
    fn from_value(value: &Value) -> Option<Self> {
        T::OPTIONS.iter().map(|option| option.0).find(|option| option.to_value() == *value)
    }

    fn to_value(&self) -> Value {
        let option = T::OPTIONS.iter().find(|option| option.0 == *self);
        Value::Key(option.map_or("", |option| option.1).to_ascii_lowercase())
    }
}

/// Defines an enum from lines such as `Fire = "Fires it",`. Links hold the variant's name.
macro_rules! choices {
    ($name:ident { $($variant:ident = $label:literal,)* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $name {
            $($variant,)*
        }

        impl $crate::settings::Choice for $name {
            const OPTIONS: &[(Self, &str, &str)] =
                &[$((Self::$variant, stringify!($variant), $label),)*];
        }
    };
}
pub(crate) use choices;

/// One of an enum's variants.
pub(crate) fn choice<T: Choice>(label: &'static str, default: T) -> Parameter {
    let options = T::OPTIONS.iter().map(|&(_, name, label)| (name.to_ascii_lowercase(), label));
    Parameter::new(label, Control::Choice { options: options.collect() }, default.to_value())
}
