// usage: file-check FILE --match-full-lines --check-prefix=PREFIX <INPUT
// FileCheck as %check-run calls it. LLVM's own program needs shared libraries that a kit lacks.
#include <llvm/ADT/SmallString.h>
#include <llvm/FileCheck/FileCheck.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

using namespace llvm;

static StringRef load(FileCheck &checker, SourceMgr &sources, StringRef path) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file) {
    errs() << "cannot read " << path << "\n";
    std::exit(EXIT_FAILURE);
  }
  SmallString<0> storage;
  auto copy = MemoryBuffer::getMemBufferCopy(checker.CanonicalizeFile(**file, storage), path);
  StringRef text = copy->getBuffer();
  sources.AddNewSourceBuffer(std::move(copy), SMLoc());
  return text;
}

int main(int argc, char **argv) {
  StringRef prefix = argc == 4 ? argv[3] : "";
  if (!prefix.consume_front("--check-prefix=") || StringRef(argv[2]) != "--match-full-lines") {
    errs() << "usage: file-check FILE --match-full-lines --check-prefix=PREFIX\n";
    return EXIT_FAILURE;
  }
  FileCheckRequest request;
  request.CheckPrefixes = {prefix};
  request.MatchFullLines = true;
  FileCheck checker(request);
  SourceMgr sources;
  if (!checker.ValidateCheckPrefixes() ||
      checker.readCheckFile(sources, load(checker, sources, argv[1])))
    return EXIT_FAILURE;
  return checker.checkInput(sources, load(checker, sources, "-")) ? EXIT_SUCCESS : EXIT_FAILURE;
}
