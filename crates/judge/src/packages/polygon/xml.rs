//! The elements of `problem.xml`.

use gridproof_formats::wording::quoted;
use roxmltree::Node;

use crate::error::{Result, refused};
use crate::grading::compare::decimal;
use crate::packages::yaml::{lacking, unexpected};

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(pub(super) Node<'a, 'a>);

impl<'a> Element<'a> {
    /// Those at a path of tags below it.
    pub(super) fn all(self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![self], |above, tag| {
            let children = above.iter().flat_map(|element| element.0.children());
            children.filter(|child| child.has_tag_name(tag)).map(Self).collect()
        })
    }

    pub(super) fn one(self, tag: &str) -> Result<Self> {
        self.all(tag).pop().ok_or_else(|| refused!("found no <{tag}> in <{}>", self.tag()))
    }

    fn tag(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub(super) fn text(self) -> &'a str {
        self.0.text().unwrap_or_default().trim()
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.0.attribute(name)
    }

    pub(super) fn required(self, name: &str) -> Result<&'a str> {
        self.attribute(name).ok_or_else(|| refused!("found no {name} in <{}>", self.tag()))
    }

    pub(super) fn positive(self, most: f64) -> Result<f64> {
        let number =
            decimal(self.text().as_bytes()).filter(|&number| number > 0.0 && number <= most);
        number.ok_or_else(|| {
            unexpected(self.tag(), self.text(), &format!("more than 0, and at most {most}"))
        })
    }

    pub(super) fn points(self) -> Result<Option<f64>> {
        let read = |text: &str| {
            let points = decimal(text.as_bytes()).filter(|&points| points >= 0.0);
            points.ok_or_else(|| unexpected("points", text, "a number"))
        };
        self.attribute("points").map(read).transpose()
    }

    /// Refuses any other attribute or child, as it could change a verdict.
    pub(super) fn allow_only(self, known: &[&str]) -> Result<()> {
        let children = self.0.children().filter(Node::is_element).map(|child| Self(child).tag());
        let mut names = self.0.attributes().map(|attribute| attribute.name()).chain(children);
        match names.find(|name| !known.contains(name)) {
            Some(name) => Err(lacking(format_args!("{} in <{}>", quoted(name), self.tag()))),
            None => Ok(()),
        }
    }
}
