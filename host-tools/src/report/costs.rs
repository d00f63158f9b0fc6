//! What the model costs on a device.

use maud::{Markup, html};

use crate::emit::{Scalar, emit};
use crate::model::Model;

pub(super) fn section(model: &Model) -> Markup {
    html! {
        div.columns {
            @for scalar in [Scalar::I16, Scalar::F32] {
                div.card {
                    h3 { "As " code { (scalar) } }
                    (costs(model, scalar))
                }
            }
        }
    }
}

fn costs(model: &Model, scalar: Scalar) -> Markup {
    let emitted = match emit(model, scalar) {
        Ok(emitted) => emitted,
        Err(error) => return html! { p { "It cannot be emitted so: " (error.message()) "." } },
    };
    html! {
        table {
            thead { tr { th { "Table, linked only if used" } th { "Bytes" } } }
            tbody {
                @for (name, bytes) in &emitted.table_bytes {
                    tr { td { code { (name) } } td { (bytes) } }
                }
            }
        }
        p.hint {
            "Within ±3 s.d., rounding moved no landmark by more than "
            (format!("{:.1e}", emitted.worst_error)) " of the size."
        }
    }
}
