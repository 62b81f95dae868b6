//! Turns the Markdown that the statements use into LaTeX: sections, lists, code and a few symbols.

pub(super) fn from_markdown(markdown: &str) -> String {
    let parts = markdown.split("```").enumerate().map(|(index, part)| match index % 2 {
        0 => part.split("\n\n").map(str::trim).filter(|text| !text.is_empty()).map(block).collect(),
        _ => verbatim(part.split_once('\n').map_or(part, |(_language, code)| code)),
    });
    parts.collect()
}

/// `text` ends with a line break.
pub(super) fn verbatim(text: &str) -> String {
    format!("\\begin{{verbatim}}\n{text}\\end{{verbatim}}\n\n")
}

fn block(text: &str) -> String {
    if let Some(heading) = text.strip_prefix("## ") {
        format!("\\section*{{{}}}\n\n", inline(heading))
    } else if let Some(list) = text.strip_prefix("- ") {
        let items: String =
            list.split("\n- ").map(|item| format!("\\item {}\n", inline(item))).collect();
        format!("\\begin{{itemize}}\n{items}\\end{{itemize}}\n\n")
    } else {
        inline(text) + "\n\n"
    }
}

pub(super) fn inline(text: &str) -> String {
    let spans = text.split('`').map(escaped).enumerate();
    spans
        .map(|(index, span)| if index % 2 == 0 { span } else { format!("\\texttt{{{span}}}") })
        .collect()
}

fn escaped(text: &str) -> String {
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
