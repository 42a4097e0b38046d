//! The page's files, which are part of the binary.

use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

/// One file of the page.
pub struct Asset {
    pub media_type: &'static str,
    pub bytes: &'static [u8],
}

/// The file at a URL's path.
pub fn find(path: &str) -> Option<Asset> {
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    Some(Asset {
        bytes: PAGE.get_file(name)?.contents(),
        media_type: media_type(name),
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}
