//! Reads NumPy's `.npy` arrays of plain numbers.

use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use crate::data::Dataset;
use crate::data::source::{Position, Source};
use crate::read::guess::arrangement::{Arrangement, Numbers, Verdict, arrange};
use crate::read::limits::{self, MAX_STREAMED_BYTES};
use crate::read::text::{self, unexpected};
use crate::read::{Options, Order, number};
use crate::{Error, Result};

const MAX_HEADER_BYTES: u64 = 1 << 16;

struct Header {
    element: Element,
    fortran_order: bool,
    shape: Vec<usize>,
}

/// The type of an array's numbers, such as `<f8`.
#[derive(Clone, Copy)]
struct Element {
    big_endian: bool,
    kind: u8,
    bytes: usize,
}

pub fn read(path: &Path, options: &Options) -> Result<Dataset> {
    let mut file = BufReader::new(text::open_binary(path, MAX_STREAMED_BYTES)?);
    let header = Header::read(&mut file)?;
    let product = |sizes: &[usize]| {
        sizes
            .iter()
            .fold(1, |all: usize, &size| all.saturating_mul(size))
    };
    // `each` is the number of values for a point, where the array has an axis for them.
    let (rows, width, each) = match header.shape[..] {
        _ if header.shape.contains(&0) => return Err(Error::new("the array is empty")),
        [rows, width] if width >= 4 => (rows, width, None),
        [ref outer @ .., landmarks, each @ 2..=4] => {
            limits::check_landmarks(landmarks)?;
            (product(outer), landmarks * each, Some(each))
        }
        [width] if width >= 4 => (1, width, None),
        _ => {
            let error = Error::new(format!(
                "found an array of shape {:?}, expected [shapes, landmarks, 2 or 3]",
                header.shape
            ));
            return Err(error.with_help("put its axes in that order with numpy.transpose"));
        }
    };
    limits::check_shapes(rows, width)?;
    let values = header.read_values(&mut file, rows * width)?;

    let mut dataset = match each {
        None => arrange(values, width, options)?,
        Some(each) => by_point(values, width, each, options)?,
    };
    let file: Arc<Path> = path.into();
    let source = |number| Source::new(file.clone(), Position::Record("shape", number));
    dataset.sources = (1..=dataset.shapes.len() as u64).map(source).collect();
    Ok(dataset)
}

fn by_point(values: Vec<f64>, width: usize, each: usize, options: &Options) -> Result<Dataset> {
    let numbers = Numbers::new(&values, width);
    let rated = match (each, options.order) {
        (2, _) => false,
        (_, Some(Order::Xyc)) => true,
        (3, order) => order.is_none() && options.dims != Some(3) && numbers.is_rated(2)?,
        _ if numbers.rating(3) != Verdict::No => true,
        _ => {
            let error = Error::new("found 4 numbers a point, expected 2 or 3");
            return Err(error.with_help("pass --order xyc if they are x, y, z and a confidence"));
        }
    };
    let arrangement = Arrangement {
        dims: each - usize::from(rated),
        order: if rated { Order::Xyc } else { Order::Xyxy },
    };
    let mut dataset = arrangement.apply(values, width)?;
    if rated {
        dataset.note(arrangement.note());
    }
    Ok(dataset)
}

impl Header {
    fn read(file: &mut impl Read) -> Result<Self> {
        let foreign = || Error::new("found no .npy header, expected an array from numpy.save");
        let mut take = |count: u64| {
            let mut bytes = Vec::new();
            file.by_ref().take(count).read_to_end(&mut bytes)?;
            if bytes.len() as u64 == count {
                Ok(bytes)
            } else {
                Err(foreign())
            }
        };
        let length = match take(8)?.strip_prefix(b"\x93NUMPY") {
            Some([1, _]) => take(2)?,
            Some([2 | 3, _]) => take(4)?,
            _ => return Err(foreign()),
        };
        let length = length
            .iter()
            .rev()
            .fold(0, |all, &byte| all << 8 | u64::from(byte));
        limits::check(length, MAX_HEADER_BYTES, "bytes of header")?;
        let text = String::from_utf8_lossy(&take(length)?).replace([' ', '\'', '"'], "");

        let field = |start: &str, end: [char; 2]| text.split_once(start)?.1.split(end).next();
        let element = field("descr:", [',', '}']).ok_or_else(foreign)?;
        let order = field("fortran_order:", [',', '}']).ok_or_else(foreign)?;
        let sizes = field("shape:(", [')', '}'])
            .ok_or_else(foreign)?
            .split_terminator(',');
        let size = |size: &str| {
            size.trim_end_matches('L')
                .parse()
                .map_err(|_| unexpected(size, "the size of an axis"))
        };
        Ok(Self {
            element: Element::parse(element)?,
            fortran_order: order == "True",
            shape: sizes.map(size).collect::<Result<_>>()?,
        })
    }

    /// The array's `count` values, last axis fastest. Memory grows only with what is really there.
    fn read_values(&self, file: &mut impl Read, count: usize) -> Result<Vec<f64>> {
        let mut values = Vec::new();
        let bytes = &mut [0; 8][..self.element.bytes];
        while values.len() < count {
            let found = values.len();
            let cut_short = |_| {
                Error::new(format!(
                    "found {found} values, expected {count} as the header says"
                ))
            };
            file.read_exact(bytes).map_err(cut_short)?;
            values.push(number::in_range(self.element.decode(bytes))?);
        }
        if file.read(bytes)? > 0 {
            return Err(Error::new(format!(
                "found more than the {count} values that the header says"
            )));
        }
        if !self.fortran_order {
            return Ok(values);
        }
        let stored_at = |mut index: usize| {
            self.shape.iter().rev().fold(0, |at, &size| {
                let along = index % size;
                index /= size;
                at * size + along
            })
        };
        Ok((0..count).map(|index| values[stored_at(index)]).collect())
    }
}

impl Element {
    fn parse(text: &str) -> Result<Self> {
        match *text.as_bytes() {
            [
                order @ (b'<' | b'>' | b'|'),
                kind @ b'f',
                bytes @ (b'4' | b'8'),
            ]
            | [
                order @ (b'<' | b'>' | b'|'),
                kind @ (b'i' | b'u'),
                bytes @ (b'1' | b'2' | b'4' | b'8'),
            ] => Ok(Self {
                big_endian: order == b'>',
                kind,
                bytes: usize::from(bytes - b'0'),
            }),
            _ => Err(unexpected(text, "an array of float32, float64 or integers")
                .with_help("convert it with array.astype(float)")),
        }
    }

    fn decode(self, bytes: &[u8]) -> f64 {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.big_endian {
            bytes.iter().fold(0, push)
        } else {
            bytes.iter().rfold(0, push)
        };
        let unused = 64 - 8 * self.bytes;
        match (self.kind, self.bytes) {
            (b'f', 4) => f64::from(f32::from_bits(bits as u32)),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }
}
