//! What the host supplies. It passes bytes by putting them in its *outbox*.

mod imports {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn now() -> f64;
        pub safe fn is_interrupted() -> bool;
        pub safe fn outbox_length() -> usize;
        /// Moves the outbox to `target`, which must have room for it.
        pub fn take_outbox(target: *mut u8);
        pub safe fn load_data(name: *const u8, length: usize);
        pub safe fn list_tables() -> bool;
        pub safe fn read_table(name: *const u8, length: usize, offset: f64, count: usize) -> bool;
        pub safe fn note_table_fault(name: *const u8, length: usize);
        pub safe fn write(text: *const u8, length: usize);
        pub safe fn fail(text: *const u8, length: usize);
    }
}

/// Milliseconds since some fixed moment.
pub fn now() -> f64 {
    imports::now()
}

/// Whether the host wants the thread back. Once true, it stays so until the host has it.
pub fn is_interrupted() -> bool {
    imports::is_interrupted()
}

pub fn take_outbox() -> Vec<u8> {
    let mut bytes = vec![0; imports::outbox_length()];
    // SAFETY: the bytes have room for the outbox.
    unsafe { imports::take_outbox(bytes.as_mut_ptr()) };
    bytes
}

/// A file of `data/`. A host that does not have it throws, and never uses this instance again.
pub fn data_file(name: &str) -> Vec<u8> {
    imports::load_data(name.as_ptr(), name.len());
    take_outbox()
}

/// JSON that gives each hosted table's length by its name, if that can be had.
pub fn table_list() -> Option<Vec<u8>> {
    imports::list_tables().then(take_outbox)
}

/// What the host has got for so many bytes of a hosted table.
pub fn table_part(name: &str, offset: u64, count: usize) -> Option<Vec<u8>> {
    imports::read_table(name.as_ptr(), name.len(), offset as f64, count).then(take_outbox)
}

pub fn note_table_fault(name: &str) {
    imports::note_table_fault(name.as_ptr(), name.len());
}

/// Passes on a line of the protocol, or a reply to the board.
pub fn write(text: String) {
    imports::write(text.as_ptr(), text.len());
}

/// Tells why the engine is about to trap.
pub fn fail(text: &str) {
    imports::fail(text.as_ptr(), text.len());
}
