//! Datadog's scanner, JSON bytes in and out: `datadog-peer RULES`.
//!
//! Prints the names of the rules that the crate refuses. Then, for each line `INPUT<tab>OUTPUT`
//! on stdin, scrubs a file of JSON lines and prints the CPU seconds, without reading and writing.

use std::{borrow::Cow, env, error::Error, fs, io};

use cpu_time::ProcessTime;
use dd_sds::{
    Event, EventVisitor, Path, PathSegment, RegexRuleConfig, RootRuleConfig, Scanner, ScannerError,
    Utf8Encoding,
};
use serde_json::Value;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The crate's own adapter also prints and searches numbers, and panics when one matches.
struct Strings(Value);

impl Event for Strings {
    type Encoding = Utf8Encoding;

    fn visit_event<'a>(
        &'a mut self,
        visitor: &mut impl EventVisitor<'a>,
    ) -> Result<(), ScannerError> {
        visit(&self.0, visitor)
    }

    fn visit_string_mut(&mut self, path: &Path, edit: impl FnOnce(&mut String) -> bool) {
        self.0.visit_string_mut(path, edit)
    }
}

fn visit<'a>(value: &'a Value, visitor: &mut impl EventVisitor<'a>) -> Result<(), ScannerError> {
    let mut descend = |segment, child| {
        visitor.push_segment(segment);
        visit(child, visitor).map(|()| visitor.pop_segment())
    };
    match value {
        Value::Object(members) => members
            .iter()
            .try_for_each(|(key, child)| descend(key.as_str().into(), child)),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .try_for_each(|(index, child)| descend(PathSegment::Index(index), child)),
        Value::String(text) => visitor.visit_string(text).map(drop),
        _ => Ok(()),
    }
}

fn scrub<'a>(scanner: &Scanner, line: &'a [u8]) -> Result<Cow<'a, [u8]>, Box<dyn Error>> {
    let mut event = Strings(serde_json::from_slice(line)?);
    Ok(if scanner.scan(&mut event)?.is_empty() {
        Cow::Borrowed(line)
    } else {
        Cow::Owned(serde_json::to_vec(&event.0)?)
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules_file = env::args().nth(1).ok_or("usage: datadog-peer RULES")?;
    let named: Vec<(String, RootRuleConfig<RegexRuleConfig>)> =
        serde_json::from_slice(&fs::read(rules_file)?)?;
    let (mut rules, mut refused) = (vec![], vec![]);
    for (name, rule) in named {
        let rule = [rule.into_dyn()];
        match Scanner::builder(&rule).build() {
            Ok(_) => rules.extend(rule),
            Err(error) => refused.push(format!("{name}: {error}")),
        }
    }
    // Multipass only matters to rules with excluded scopes, and these have none.
    let scanner = Scanner::builder(&rules).with_multipass_v0(false).build()?;
    println!("{}", serde_json::to_string(&refused)?);

    for request in io::stdin().lines() {
        let request = request?;
        let (input, output) = request.split_once('\t').ok_or("expected two paths")?;
        let content = fs::read(input)?;
        let lines: Vec<&[u8]> = content.split(|byte| *byte == b'\n').collect();
        let started = ProcessTime::now();
        let scrubbed: Result<Vec<_>, _> = lines.iter().map(|line| scrub(&scanner, line)).collect();
        let elapsed = started.elapsed();
        fs::write(output, scrubbed?.join(&b'\n'))?;
        println!("{}", elapsed.as_secs_f64());
    }
    Ok(())
}
