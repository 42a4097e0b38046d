//! The page's files, which are part of the binary.

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("assets/", $name)))),*]
    };
}

#[rustfmt::skip]
const FILES: &[(&str, &str)] = embed![
    "index.html", "icon.svg",
    "theme.css", "page.css", "board.css", "panel.css",
    "main.js", "api.js", "transport.js", "dom.js", "store.js", "actions.js", "job.js", "score.js",
    "board.js", "board-input.js", "gesture.js", "table.js", "moves.js",
    "play.js", "new-game.js", "analysis.js", "setup.js", "review.js", "graph.js", "records.js",
];

/// The media type and the text of the file at a URL's path.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let (name, text) = FILES.iter().find(|file| file.0 == wanted)?;
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    Some((kind, text))
}
