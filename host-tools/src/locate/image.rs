//! Grey images in files.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, GrayImage, ImageFormat, ImageReader, Limits};
use pliant::search::Frame;

use crate::read::files::decode_upright;
use crate::{Error, Result, output};

/// An 8-bit grey image that the device could search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image(pub(crate) GrayImage);

impl Image {
    /// An image of `pixels`, row after row from the top.
    pub fn new(width: u32, pixels: Vec<u8>) -> Result<Self> {
        let height = pixels.len().checked_div(width as usize).unwrap_or(0);
        let is_sound = Frame::new(&pixels, width as usize, height, width as usize).is_ok()
            && pixels.len() == width as usize * height;
        let image = is_sound
            .then(|| GrayImage::from_raw(width, height as u32, pixels))
            .flatten();
        image.map(Self).ok_or_else(|| {
            Error::new(format!(
                "an image is a rectangle with sides of 1 to {} pixels",
                Frame::LONGEST_SIDE
            ))
        })
    }

    /// Opens a PNG, JPEG, PGM, BMP or WebP file, the way up that a viewer shows it. Colour becomes grey.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut reader = ImageReader::open(path)?.with_guessed_format()?;
            let mut limits = Limits::default();
            limits.max_image_width = Some(Frame::LONGEST_SIDE as u32);
            limits.max_image_height = limits.max_image_width;
            reader.limits(limits);
            decode_upright(reader).map(eight_bits)
        };
        let grey = open()
            .map_err(failed)
            .and_then(|grey| Self::new(grey.width(), grey.into_raw()));
        grey.map_err(|error| error.in_file(path))
    }

    /// Replaces the file at `path` with this image as a PNG.
    pub fn save(&self, path: &Path) -> Result<()> {
        save_png(&self.0.clone().into(), path)
    }

    /// The width and the height.
    pub fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    /// The pixels, row after row from the top.
    pub fn pixels(&self) -> &[u8] {
        self.0.as_raw()
    }

    /// The image as the device sees it.
    pub fn frame(&self) -> Frame<'_> {
        let [width, height] = self.size().map(|side| side as usize);
        Frame::new(self.pixels(), width, height, width)
            .expect("the size was checked when the image was made")
    }
}

pub(super) fn save_png(image: &DynamicImage, path: &Path) -> Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, ImageFormat::Png)
        .map_err(failed)?;
    output::replace_with(path, bytes.into_inner())
}

/// Cameras store 10 or 12 bits in the low end of 16, so this keeps the top eight that are in use.
fn eight_bits(image: DynamicImage) -> GrayImage {
    let colour = image.color();
    if colour.bytes_per_pixel() == colour.channel_count() {
        return image.into_luma8();
    }
    let deep = image.into_luma16();
    let spare = deep.iter().max().map_or(0, |brightest| {
        8u32.saturating_sub(brightest.leading_zeros())
    });
    GrayImage::from_fn(deep.width(), deep.height(), |x, y| {
        [(deep[(x, y)][0] >> spare) as u8].into()
    })
}

fn failed(error: image::ImageError) -> Error {
    match error {
        image::ImageError::Limits(_) => Error::new(format!(
            "the image is too large: the limits are {} pixels a side and 512 MiB",
            Frame::LONGEST_SIDE
        )),
        image::ImageError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            Error::new("the file is empty or cut short")
        }
        error => Error::new(error.to_string()),
    }
}
