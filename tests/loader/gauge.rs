//! A module in Rust, without crates: it lays down the records of abi.h by hand.
use std::ffi::{c_char, c_void};
use std::mem::{align_of, offset_of, size_of};
use std::ptr::{null, null_mut};

const MAGIC: u32 = 0x3166_6853;
const TYPE_INT32: u8 = 4;

type Name = [u8; 64];
type Text = [u8; 256];
type Version = [u8; 32];
type Hook = extern "C" fn(*mut c_void, *mut *mut c_void) -> bool;

const fn text<const SIZE: usize>(words: &str) -> [u8; SIZE] {
    let mut bytes = [0; SIZE];
    let mut i = 0;
    while i < words.len() {
        bytes[i] = words.as_bytes()[i];
        i += 1;
    }
    bytes
}

/// A record may stop before the members that it does not need.
#[repr(C, align(8))]
struct Record<Body>(u32, u16, u16, Body);

macro_rules! record {
    ($kind:expr, $Body:ident { $($members:tt)* }) => {
        const _: () = {
            #[used]
            #[link_section = "sheaf_records"]
            static mut RECORD: Record<$Body> =
                Record(MAGIC, $kind, size_of::<Record<$Body>>() as u16, $Body { $($members)* });
        };
    };
}

#[repr(C)]
struct Module { name: Name, version: Version, vendor: Text }

#[repr(C)]
struct Shared { name: Name, size: u32, alignment: u32, from: Text, layout: u32 }

#[repr(C)]
struct Class {
    name: Name, size: u32, alignment: u32, superclass: Name, version: u32,
    was_title_tags_dropped: [Text; 4], flags: [u8; 4], init: Hook,
}

#[repr(C)]
struct Field { owner: Name, name: Name, target: Name, offset: u32, size: u32, kind: u8 }

#[repr(C)]
struct Implements { owner: Name, name: Name, size: u32, reserved: u32, table: *const Powered }

#[repr(C)]
pub struct Entry {
    magic: u32, size: u32,
    records: *const u8, records_end: *const u8, linked: [*const c_void; 2], owner: *mut c_void,
}

extern "C" {
    static __start_sheaf_records: u8;
    static __stop_sheaf_records: u8;
    fn sheaf_doc_of(object: *const c_void) -> *mut c_void;
    fn sheaf_doc_count(doc: *const c_void) -> usize;
    fn sheaf_fail(error: *mut *mut c_void, format: *const c_char, ...) -> bool;
}

static mut ENTRY: Entry = Entry {
    magic: MAGIC, size: size_of::<Entry>() as u32,
    records: &raw const __start_sheaf_records, records_end: &raw const __stop_sheaf_records,
    linked: [null(); 2], owner: null_mut(),
};

#[no_mangle]
pub static mut sheaf_module_abi1: *mut Entry = &raw mut ENTRY;

// ---- The module itself ----

#[repr(C)]
struct Part { mass: i32, next: *mut Part }

#[repr(C)]
struct Powered { power: extern "C" fn(*const Gauge) -> i32 }

#[repr(C)]
struct Gauge { part: Part, reading: i32 }

extern "C" fn init(object: *mut c_void, error: *mut *mut c_void) -> bool {
    unsafe {
        (*object.cast::<Gauge>()).reading = 20;
        sheaf_doc_count(sheaf_doc_of(object)) == 1 || sheaf_fail(error, c"one gauge is enough".as_ptr())
    }
}

extern "C" fn power(gauge: *const Gauge) -> i32 {
    unsafe { (*gauge).reading + (*gauge).part.mass }
}

static POWERED: Powered = Powered { power };

record!(1, Module { name: text("Gauges"), version: text("1.0.0"), vendor: text("example.org") });
record!(2, Shared {
    name: text("Part"), size: size_of::<Part>() as u32, alignment: align_of::<Part>() as u32,
    from: text("example.org/Host"), layout: 1,
});
record!(2, Shared {
    name: text("Powered"), size: size_of::<Powered>() as u32, alignment: align_of::<Powered>() as u32,
    from: text("example.org/Host"), layout: 1,
});
record!(3, Class {
    name: text("Gauge"), size: size_of::<Gauge>() as u32, alignment: align_of::<Gauge>() as u32,
    superclass: text("Part"), version: 1, was_title_tags_dropped: [text(""); 4], flags: [0; 4], init,
});
record!(5, Field {
    owner: text("Gauge"), name: text("reading"), target: text(""),
    offset: offset_of!(Gauge, reading) as u32, size: size_of::<i32>() as u32, kind: TYPE_INT32,
});
record!(6, Implements {
    owner: text("Gauge"), name: text("Powered"), size: size_of::<Powered>() as u32, reserved: 0, table: &POWERED,
});
