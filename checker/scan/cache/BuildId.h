// Hashes of the sources that this program was built from. Each covers what one
// kind of stored data depends on, so an edit invalidates no more than it must.
#pragma once

namespace cuptr::scan {

/// The IR, the front end and LLVM.
extern const char ParserBuildId[];
/// Those, the engine and the rules.
extern const char AnalysisBuildId[];
/// Those and the scanner.
extern const char BuildId[];

} // namespace cuptr::scan
