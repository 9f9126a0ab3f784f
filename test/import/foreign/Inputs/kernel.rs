#![feature(abi_ptx, no_core, lang_items, link_llvm_intrinsics)]
#![no_core]

// Debian has no core library for this target, so the kernel declares the little that it needs.
#[lang = "sized"]
trait Sized {}
#[lang = "copy"]
trait Copy {}
impl Copy for u32 {}

extern "C" {
    #[link_name = "llvm.nvvm.read.ptx.sreg.tid.x"]
    fn thread() -> u32;
}

#[no_mangle]
pub unsafe extern "ptx-kernel" fn k(out: *mut [u32; 2]) {
    match thread() {
        0 => *out = [7, 8],
        _ => {}
    }
}
