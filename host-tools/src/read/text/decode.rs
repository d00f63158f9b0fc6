//! Decodes a stream of text, in the encoding that `chardetng` finds or a byte-order mark states.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, UTF_8};

use crate::{Error, Result};

/// Little enough to stay in the cache, and for the detector, which is slow beyond ASCII.
const PIECE_BYTES: usize = 1 << 16;

pub struct Text<R> {
    reader: R,
    /// It is fed until it has met a letter to go by.
    detector: Option<EncodingDetector>,
    decoder: Decoder,
}

impl<R: Read> Text<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            detector: Some(EncodingDetector::new(Iso2022JpDetection::Deny)),
            decoder: UTF_8.new_decoder(),
        }
    }

    /// Adds the next piece to `text`, and says whether it was the last. On an error, `text` ends
    /// where the fault is.
    pub fn append(&mut self, text: &mut String) -> Result<bool> {
        let mut piece = Vec::with_capacity(PIECE_BYTES);
        let mut reader = self.reader.by_ref().take(PIECE_BYTES as u64);
        let is_last = reader.read_to_end(&mut piece)? < PIECE_BYTES;
        if let Some(detector) = self.detector.take_if(|it| it.feed(&piece, is_last)) {
            self.decoder = detector.guess(None, Utf8Detection::Allow).new_decoder();
        }
        let decoder = &mut self.decoder;
        let room = decoder.max_utf8_buffer_length_without_replacement(piece.len());
        // The decoder touches all the room that it is given, so it gets no more than it needs.
        let mut decoded = String::with_capacity(room.unwrap_or_default());
        let (result, _) =
            decoder.decode_to_string_without_replacement(&piece, &mut decoded, is_last);
        text.push_str(&decoded);
        match result {
            DecoderResult::InputEmpty => Ok(is_last),
            _ => {
                let encoding = decoder.encoding().name();
                let message = format!("found bytes that are not {encoding}, as the text before is");
                Err(Error::new(message).with_help("save the whole file as UTF-8"))
            }
        }
    }
}
