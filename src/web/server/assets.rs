//! The page's files, which are part of the binary.

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

#[rustfmt::skip]
const FILES: &[(&str, &str)] = embed![
    "icon.svg", "index.html", "board.css", "dialogs.css", "page.css", "panel.css", "theme.css",
    "actions.js", "analysis.js", "api.js", "board-input.js", "board.js", "clicks.js", "de.js",
    "dom.js", "drills.js", "en.js", "games.js", "geometry.js", "gesture.js", "graph.js", "job.js",
    "language.js", "library.js", "links.js", "main.js", "migrate.js", "move-tools.js", "moves.js",
    "names.js", "new-game.js", "notice.js", "play.js", "puzzles.js", "records.js", "retry.js",
    "review.js", "ro.js", "rules.js", "score.js", "setup.js", "status.js", "storage.js", "store.js",
    "table.js", "think-drawing.js", "think.js", "transport.js", "tree.js",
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
