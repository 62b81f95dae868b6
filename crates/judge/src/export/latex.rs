//! Turns the Markdown that the statements use into LaTeX: sections, lists, code and a few symbols.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

pub(super) fn from_markdown(markdown: &str) -> String {
    let (mut latex, mut code) = (String::new(), None);
    for event in Parser::new(markdown) {
        match (event, &mut code) {
            (Event::Start(Tag::CodeBlock(_)), _) => code = Some(String::new()),
            (Event::Text(text), Some(code)) => *code += &text,
            (Event::End(TagEnd::CodeBlock), code) => {
                latex += &verbatim(&code.take().unwrap_or_default())
            }
            (Event::Text(text), None) => latex += &escaped(&text),
            (Event::Code(text), _) => latex += &format!("\\texttt{{{}}}", escaped(&text)),
            (Event::Start(Tag::Heading { .. }), _) => latex += "\\section*{",
            (Event::End(TagEnd::Heading(_)), _) => latex += "}\n\n",
            (Event::Start(Tag::List(_)), _) => latex += "\\begin{itemize}\n",
            (Event::End(TagEnd::List(_)), _) => latex += "\\end{itemize}\n\n",
            (Event::Start(Tag::Item), _) => latex += "\\item ",
            (Event::End(TagEnd::Item) | Event::SoftBreak, _) => latex += "\n",
            (Event::End(TagEnd::Paragraph), _) => latex += "\n\n",
            _ => {}
        }
    }
    latex
}

/// `text` ends with a line break.
pub(super) fn verbatim(text: &str) -> String {
    format!("\\begin{{verbatim}}\n{text}\\end{{verbatim}}\n\n")
}

pub(super) fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', character]),
            '<' | '>' => latex.extend(['$', character, '$']),
            '\\' => latex += "\\textbackslash{}",
            '^' => latex += "\\textasciicircum{}",
            '~' => latex += "\\textasciitilde{}",
            '×' => latex += "$\\times$",
            '·' => latex += "$\\cdot$",
            '≤' => latex += "$\\le$",
            '≥' => latex += "$\\ge$",
            '−' => latex += "$-$",
            '²' => latex += "$^2$",
            _ => latex.push(character),
        }
    }
    latex
}
