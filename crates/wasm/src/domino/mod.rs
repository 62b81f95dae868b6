//! The jobs about dominoes.

mod problem;
mod shown;

use std::cell::RefCell;

use gridproof_formats::answers::proofs::write_count_proof;
use gridproof_formats::draw::ImageFormat;
use serde::Deserialize;
use serde_json::json;

use self::problem::{Problem, Question};
use self::shown::{Shown, Viewing};
use crate::memo::Memo;
use crate::region::drawing;
use crate::reply::{Answer, Reply};

thread_local! {
    static SHOWN: RefCell<Memo<Viewing, Shown>> = const { RefCell::new(Memo::EMPTY) };
}

pub(crate) fn check(question: Question) -> Answer {
    let Problem { named, notices, .. } = Problem::read(&question)?;
    let (width, height, cells) =
        (named.region.width(), named.region.height(), named.region.cells());
    Ok(Reply::new(json!({"width": width, "height": height, "cells": cells, "notices": notices})))
}

pub(crate) fn view(viewing: Viewing) -> Answer {
    SHOWN.with_borrow_mut(|memo| Ok(memo.get(&viewing, || Shown::find(&viewing))?.for_screen()))
}

/// The count, with its proof as a file.
pub(crate) fn count(question: Question) -> Answer {
    let problem = Problem::read(&question)?;
    let (count, mut proof) = (problem.count()?, Vec::new());
    write_count_proof(&problem.named.region, &problem.weights, &count, &mut proof)?;
    Ok(Reply::new(json!({"count": count})).with("file", proof))
}

#[derive(Deserialize)]
pub(crate) struct Saving {
    viewing: Viewing,
    format: Saved,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Saved {
    Png,
    Svg,
    Pdf,
    Proof,
    Region,
}

pub(crate) fn save(Saving { viewing, format }: Saving) -> Answer {
    SHOWN.with_borrow_mut(|memo| {
        let shown = memo.get(&viewing, || Shown::find(&viewing))?;
        Ok(Reply::file(match format {
            Saved::Png => shown.picture(ImageFormat::Png)?,
            Saved::Svg => shown.picture(ImageFormat::Svg)?,
            Saved::Pdf => shown.picture(ImageFormat::Pdf)?,
            Saved::Proof => shown.proof()?,
            Saved::Region => drawing(shown.region()),
        }))
    })
}
