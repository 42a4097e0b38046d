//! Tells Cargo of the one input that the compiler cannot see.

fn main() {
    // `include_dir!` embeds this folder, but a new file in it would not cause a rebuild.
    println!("cargo::rerun-if-changed=src/web/page");
}
