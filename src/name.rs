//! The module's name, which must be an identifier in every host.

use bindwright_model::{Diagnostic, Result};
use itertools::Itertools;

use crate::hosts::Host;
use crate::settings::Settings;

/// The shim's run-time has this prefix.
const RESERVED: &str = "bw";

/// The name that the settings give, or else one made from the input's.
pub fn choose(settings: &Settings, of_input: &str) -> Result<String> {
    let Some(name) = &settings.name else {
        let words = of_input.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let name = words.filter(|word| !word.is_empty()).join("_");
        let name = name.trim_matches('_');
        let is_taken = settings.hosts().iter().any(|host| host.has_taken(name));
        return Ok(match name {
            _ if is_taken => format!("{name}_"),
            _ if is_valid(name) => name.to_owned(),
            _ => format!("lib{name}"),
        });
    };
    let is_keyword = bindwright_python::is_keyword(name)
        || settings.hosts().contains(&Host::Java) && bindwright_java::is_taken(name);
    if is_valid(name) && !is_keyword {
        return Ok(name.clone());
    }
    Err(Diagnostic::new(format!("`{name}` can't be the name of a module"))
        .help(format!(
            "use ASCII letters, digits and underscores, start with a letter, and avoid keywords \
             and `{RESERVED}`"
        ))
        .about(name)
        .into())
}

fn is_valid(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && name.trim_end_matches('_') != RESERVED
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_input_gives_a_name() {
        let name = |input| choose(&Settings::default(), input).unwrap();
        let names = ["geo", "my geo-2.1", "zlib", "3d", "bw", "géo", "class"].map(name);
        assert_eq!(names, ["geo", "my_geo_2_1", "zlib_", "lib3d", "libbw", "g_o", "class_"]);
    }
}
