//! What the model costs on a device.

use maud::{Html, html};

use crate::emit::{Core, Scalar, emit};
use crate::model::Model;

pub(super) fn section(model: &Model) -> Html {
    html! {
        p.hint {
            "Estimates for one call of " code { "MODEL.generate" } " at " code { "opt-level = 3" }
            " and zero wait states. Flash holds the code and the tables; RAM holds the stack, and "
            "the caller's weights and shape."
        }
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

fn costs(model: &Model, scalar: Scalar) -> Html {
    let emitted = match emit(model, scalar) {
        Ok(emitted) => emitted,
        Err(error) => return html! { p { "It cannot be emitted so: " (error.message()) "." } },
    };
    html! {
        table {
            thead { tr { th { "Core" } th { "Cycles" } th { "Code, B" } th { "Stack, B" } } }
            tbody {
                @for cost in &emitted.costs {
                    tr {
                        td { (cost.core) @if cost.core == Core::Rv32 { " (instructions)" } }
                        td { (cost.cycles) } td { (cost.code_bytes) } td { (cost.stack_bytes) }
                    }
                }
            }
        }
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
