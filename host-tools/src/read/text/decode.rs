//! Decodes a stream of text, in the encoding that `chardetng` finds or a byte-order mark states.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, UTF_8};

use crate::{Error, Result};

/// The detector is slow beyond ASCII, so it is fed this much at a time until it has something to go by.
const PIECE_BYTES: usize = 1 << 16;

pub struct Text<R> {
    reader: R,
    bytes: Vec<u8>,
    detector: Option<EncodingDetector>,
    decoder: Decoder,
}

impl<R: Read> Text<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            bytes: Vec::new(),
            detector: Some(EncodingDetector::new(Iso2022JpDetection::Deny)),
            decoder: UTF_8.new_decoder(),
        }
    }

    /// Adds the next `wanted` bytes to `text`, and says whether the stream ended before them.
    /// On an error, `text` ends where the fault is.
    pub fn append(&mut self, text: &mut String, wanted: usize) -> Result<bool> {
        self.bytes.clear();
        let mut reader = self.reader.by_ref().take(wanted as u64);
        let is_last = reader.read_to_end(&mut self.bytes)? < wanted;
        let bytes = &self.bytes;
        let has_evidence = |detector: &mut EncodingDetector| {
            let mut pieces = bytes.chunks(PIECE_BYTES);
            pieces.any(|piece| detector.feed(piece, is_last && piece.len() < PIECE_BYTES))
        };
        if let Some(detector) = self.detector.take_if(has_evidence) {
            self.decoder = detector.guess(None, Utf8Detection::Allow).new_decoder();
        }
        let decoder = &mut self.decoder;
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        text.reserve(room.unwrap_or_default());
        match decoder.decode_to_string_without_replacement(bytes, text, is_last) {
            (DecoderResult::InputEmpty, _) => Ok(is_last),
            _ => {
                let encoding = decoder.encoding().name();
                let message = format!("found bytes that are not {encoding}, as the text before is");
                Err(Error::new(message).with_help("save the whole file as UTF-8"))
            }
        }
    }
}
