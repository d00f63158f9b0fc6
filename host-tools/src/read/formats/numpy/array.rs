//! Takes the values out of a `.npy` file.

use std::io::{self, BufRead, Cursor, Read};

use npyz::{DType, NpyFile, Order, TypeChar};

use crate::read::text::unexpected;
use crate::read::{limits, number};
use crate::{Error, Result};

const MAX_HEADER_BYTES: u32 = 1 << 16;

/// An array whose header has been read.
pub struct Array<'a> {
    pub shape: Vec<usize>,
    file: NpyFile<Box<dyn Read + 'a>>,
}

impl<'a> Array<'a> {
    pub fn open(mut stream: impl BufRead + 'a) -> Result<Self> {
        let foreign = |cause: io::Error| {
            Error::new(format!(
                "found no .npy header, expected an array from numpy.save: {cause}"
            ))
        };
        let header = Cursor::new(header(&mut stream)?);
        let file =
            NpyFile::new(Box::new(header.chain(stream)) as Box<dyn Read>).map_err(foreign)?;
        let shape = file.shape().iter().map(|&size| size as usize).collect();
        Ok(Self { shape, file })
    }

    fn element(&self) -> Option<(TypeChar, u64)> {
        match self.file.dtype() {
            DType::Plain(plain) => Some((plain.type_char(), plain.size_field())),
            _ => None,
        }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(
            self.element(),
            Some((TypeChar::Float, 4 | 8) | (TypeChar::Int | TypeChar::Uint, _))
        )
    }

    pub fn require_numeric(&self) -> Result<()> {
        if self.is_numeric() {
            return Ok(());
        }
        let found = self.file.dtype().descr();
        Err(unexpected(
            found.trim_matches('\''),
            "an array of float32, float64 or integers",
        )
        .with_help("convert it with array.astype(float)"))
    }

    /// The values, last axis fastest. Memory grows only with what is really there.
    pub fn values(self) -> Result<Vec<f64>> {
        use TypeChar::{Float, Int, Uint};
        let (shape, is_fortran) = (self.shape.clone(), self.file.order() == Order::Fortran);
        let values = match self.element() {
            Some((Float, 4)) => self.read(|it: f32| it.into()),
            Some((Int, 1)) => self.read(|it: i8| it.into()),
            Some((Int, 2)) => self.read(|it: i16| it.into()),
            Some((Int, 4)) => self.read(|it: i32| it.into()),
            Some((Int, _)) => self.read(|it: i64| it as f64),
            Some((Uint, 1)) => self.read(|it: u8| it.into()),
            Some((Uint, 2)) => self.read(|it: u16| it.into()),
            Some((Uint, 4)) => self.read(|it: u32| it.into()),
            Some((Uint, _)) => self.read(|it: u64| it as f64),
            _ => self.read(|it: f64| it),
        }?;
        values
            .iter()
            .try_for_each(|&it| number::in_range(it).map(drop))?;
        if !is_fortran {
            return Ok(values);
        }
        let reversed: Vec<usize> = shape.iter().rev().copied().collect();
        Ok(with_axes(
            &values,
            &reversed,
            &Vec::from_iter((0..shape.len()).rev()),
        ))
    }

    /// The values as text, if they are numbers or short strings.
    pub fn labels(self) -> Result<Option<Vec<String>>> {
        Ok(match self.element() {
            Some((TypeChar::UnicodeStr, ..=256)) => Some(self.read(|it: String| it)?),
            _ if self.is_numeric() => Some(self.values()?.iter().map(f64::to_string).collect()),
            _ => None,
        })
    }

    fn read<T: npyz::Deserialize, U>(self, convert: impl Fn(T) -> U) -> Result<Vec<U>> {
        let (header, count) = (self.file.header().clone(), self.file.len());
        let mut stream = self.file.into_inner();
        let items = NpyFile::with_header(header, &mut stream).data::<T>();
        let mut values = Vec::new();
        for item in items.map_err(|error| Error::new(error.to_string()))? {
            let found = values.len();
            let cut_short = |cause| {
                Error::new(format!(
                    "found {found} values, expected {count} as the header says: {cause}"
                ))
            };
            values.push(convert(item.map_err(cut_short)?));
        }
        if stream.read(&mut [0])? > 0 {
            return Err(Error::new(format!(
                "found more than the {count} values that the header says"
            )));
        }
        Ok(values)
    }
}

/// The bytes up to the end of the header, made fit for the library.
fn header(stream: &mut impl BufRead) -> Result<Vec<u8>> {
    const PREFIX: usize = 12;
    let mut bytes = Vec::new();
    stream.take(PREFIX as u64).read_to_end(&mut bytes)?;
    // It sets memory aside for as long a header as the file claims to have.
    if let [_, b'N', _, _, _, _, 2 | 3, _, a, b, c, d] = bytes[..] {
        limits::check(
            u32::from_le_bytes([a, b, c, d]),
            MAX_HEADER_BYTES,
            "bytes of header",
        )?;
    }
    stream
        .take(MAX_HEADER_BYTES.into())
        .read_until(b'}', &mut bytes)?;
    // It does not know the `L` that Python 2 puts after a size.
    for byte in bytes.iter_mut().skip(PREFIX).filter(|it| **it == b'L') {
        *byte = b' ';
    }
    Ok(bytes)
}

/// The values of an array of `shape`, with its axes in the given order.
pub fn with_axes(values: &[f64], shape: &[usize], axes: &[usize]) -> Vec<f64> {
    let stride = |axis: usize| shape[axis + 1..].iter().product::<usize>();
    let steps: Vec<_> = axes
        .iter()
        .rev()
        .map(|&axis| (shape[axis], stride(axis)))
        .collect();
    let stored_at = |mut index: usize| {
        steps.iter().fold(0, |at, &(size, stride)| {
            let along = index % size;
            index /= size;
            at + along * stride
        })
    };
    (0..values.len())
        .map(|index| values[stored_at(index)])
        .collect()
}
