//! Decodes a stream of text, in the encoding that `chardetng` finds or a byte-order mark states.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use crate::{Error, Result};

/// How much text the detector sees, from the first letter beyond ASCII. It is slow.
const EVIDENCE_BYTES: usize = 1 << 16;

pub struct Text<R> {
    reader: R,
    bytes: Vec<u8>,
    decoder: Decoder,
    is_ascii_so_far: bool,
}

impl<R: Read> Text<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            bytes: Vec::new(),
            decoder: UTF_8.new_decoder(),
            is_ascii_so_far: true,
        }
    }

    /// Adds the next `wanted` bytes to `text`, and says whether the stream ended before them.
    /// On an error, `text` ends where the fault is.
    pub fn append(&mut self, text: &mut String, wanted: usize) -> Result<bool> {
        self.bytes.clear();
        let mut reader = self.reader.by_ref().take(wanted as u64);
        let is_last = reader.read_to_end(&mut self.bytes)? < wanted;
        let (bytes, ascii) = (&self.bytes, Encoding::ascii_valid_up_to(&self.bytes));
        if self.is_ascii_so_far && ascii < bytes.len() {
            let evidence = &bytes[..bytes.len().min(ascii + EVIDENCE_BYTES)];
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(evidence, is_last && evidence.len() == bytes.len());
            self.decoder = detector.guess(None, Utf8Detection::Allow).new_decoder();
            self.is_ascii_so_far = false;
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
