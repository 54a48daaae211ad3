//! The examples in the docs, so that tests run the text that users copy.

/// The one code block of `docs/{page}` that contains `needle`.
#[track_caller]
pub fn code_block(page: &str, needle: &str) -> String {
    let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let blocks = text.split("\n```").skip(1).step_by(2).filter(|block| block.contains(needle));
    let [block] = blocks.collect::<Vec<_>>()[..] else { panic!("not one block has {needle}") };
    format!("{}\n", block.split_once('\n').unwrap().1)
}
