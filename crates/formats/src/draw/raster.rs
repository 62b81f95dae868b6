//! The PNG canvas: a palette index for each pixel.

use std::convert::Infallible;
use std::io::{self, Write};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_9X18;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};

use super::canvas::{Canvas, Picture, Rect};
use super::palette::{Ink, PALETTE};

pub(super) fn write_png(picture: &dyn Picture, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = picture.size();
    let mut raster =
        Raster { width, pixels: vec![Ink::Paper as u8; width * height], pen: Ink::Text };
    picture.paint(&mut raster);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    // Differences between palette indices mean nothing, so filtering would only add noise.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk("Description".into(), picture.description())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&raster.pixels)?;
    writer.finish()?;
    out.write_all(&file)
}

struct Raster {
    width: usize,
    pixels: Vec<u8>,
    pen: Ink,
}

impl Canvas for Raster {
    fn fill(&mut self, rect: Rect, ink: Ink) {
        for y in rect.y..rect.y + rect.height {
            self.pixels[y * self.width + rect.x..][..rect.width].fill(ink as u8);
        }
    }

    fn text(&mut self, x: usize, y: usize, text: &str, ink: Ink) {
        self.pen = ink;
        let style = MonoTextStyle::new(&FONT_9X18, BinaryColor::On);
        let Ok(_) = Text::with_baseline(text, Point::new(x as i32, y as i32), style, Baseline::Top)
            .draw(self);
    }
}

impl OriginDimensions for Raster {
    fn size(&self) -> Size {
        Size::new(self.width as u32, (self.pixels.len() / self.width) as u32)
    }
}

impl DrawTarget for Raster {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(point, _) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            self.pixels[point.y as usize * self.width + point.x as usize] = self.pen as u8;
        }
        Ok(())
    }
}
