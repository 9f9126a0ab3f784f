// Calls LLVMSPIRVLib as drivers do. It writes the IR of argv[1] to argv[2] like Mesa, then reads
// that back like PoCL, with specialization constant 7 set, and prints the IR.
#include <LLVMSPIRVLib/LLVMSPIRVLib.h>

#include <cassert>
#include <fstream>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/raw_ostream.h>
#include <sstream>

static const std::map<std::string, SPIRV::ExtensionID> extension_ids = {
#define EXT(name) {#name, SPIRV::ExtensionID::name},
#include <LLVMSPIRVExtensions.inc>
#undef EXT
};

int main(int, char **argv) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic diagnostic;
  std::unique_ptr<llvm::Module> source = llvm::parseIRFile(argv[1], diagnostic, context);
  SPIRV::TranslatorOpts::ExtensionsStatusMap allowed;
  allowed.insert(std::make_pair(extension_ids.at("SPV_KHR_float_controls"), true));
  allowed[SPIRV::ExtensionID::SPV_EXT_shader_atomic_float_add] = true;
  SPIRV::TranslatorOpts options(SPIRV::VersionNumber::SPIRV_1_2, allowed);
  options.setPreserveOCLKernelArgTypeMetadataThroughString(true);
  std::ostringstream written;
  std::string error;
  assert(llvm::writeSpirv(source.get(), options, written, error));
  std::ofstream(argv[2], std::ios::binary) << written.str();

  std::stringstream listed(written.str());
  std::vector<llvm::SpecConstInfoTy> constants;
  assert(llvm::getSpecConstInfo(listed, constants));
  assert(constants.size() == 3 && constants[1].ID == 8 && constants[1].Size == 4 &&
         constants[1].Type == "f32");

  options.setDesiredBIsRepresentation(SPIRV::BIsRepresentation::OpenCL20);
  options.setSpecConst(7, 20);
  llvm::Module *module = nullptr;
  std::stringstream cut(written.str().substr(0, 100)), whole(written.str());
  assert(!readSpirv(context, options, cut, module, error) && !module);
  assert(error.find("truncated") != std::string::npos);
  assert(readSpirv(context, options, whole, module, error));
  module->print(llvm::outs(), nullptr);
  delete module;
}
