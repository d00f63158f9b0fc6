//! JSON whose objects keep the order of their keys, since that may be the order of the landmarks.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::read::number;

pub enum Tree {
    Null,
    Number(f64),
    Text(String),
    List(Vec<Tree>),
    Object(Vec<(String, Tree)>),
}

impl Tree {
    /// The value under the first of `keys` that an object has, in any letter case.
    pub fn get(&self, keys: &[&str]) -> Option<&Self> {
        let Self::Object(fields) = self else {
            return None;
        };
        let find = |key: &&str| fields.iter().find(|it| it.0.eq_ignore_ascii_case(key));
        keys.iter().find_map(find).map(|it| &it.1)
    }

    /// The number that it is or spells, or NaN for null.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Null => Some(f64::NAN),
            Self::Number(number) => Some(number),
            Self::Text(ref text) => number::coordinate(text).ok(),
            _ => None,
        }
    }

    /// The text of a number or a string.
    pub fn label(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(number.to_string()),
            Self::Text(text) => Some(text.clone()),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Builder)
    }
}

struct Builder;

impl<'de> Visitor<'de> for Builder {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Tree, E> {
        Ok(Tree::Number(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Tree, E> {
        Ok(Tree::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Tree, E> {
        Ok(Tree::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Tree, E> {
        Ok(Tree::Number(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Tree, E> {
        Ok(Tree::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Tree, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Tree::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Tree, A::Error> {
        let fields = std::iter::from_fn(|| fields.next_entry().transpose());
        let fields: Vec<(String, Tree)> = fields.collect::<Result<_, _>>()?;
        Ok(match &fields[..] {
            // Numbers come so if any package in the build turns on `arbitrary_precision`.
            [(key, digits)] if key.starts_with("$serde_json") => {
                digits.number().map_or(Tree::Null, Tree::Number)
            }
            _ => Tree::Object(fields),
        })
    }
}
