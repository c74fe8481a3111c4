#include "checker/scan/config/Limits.h"

#include "checker/support/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace cuptr::scan {

static constexpr unsigned MaxDepth = 100;
static constexpr size_t MaxKeys = 10'000;
/// Over all of a file's patterns, such as `cublas{S,D}gemm`.
static constexpr uint64_t MaxBraceExpansions = 100'000;
/// With its counted repetitions written out.
static constexpr uint64_t MaxRegexSize = 65'536;
static constexpr size_t MaxGlobs = 10'000, MaxGlobBytes = 4096;

template <typename... Values>
static Error refusal(const char *Format, Values... Limits) {
  return createStringError(formatv(Format, Limits...).str());
}

/// How many further patterns the braces in Pattern stand for. LLVM's globs
/// refuse more than 1024 by themselves.
static uint64_t braceExpansions(StringRef Pattern) {
  uint64_t Count = 1;
  for (StringRef Group : drop_begin(split(Pattern, '{')))
    Count = std::min<uint64_t>(Count * (Group.split('}').first.count(',') + 1),
                               1024);
  return Count - 1;
}

/// LLVM parses a node as it is visited, so stopping here stops its recursion.
static Error verifyNode(yaml::Node *Node, unsigned Depth,
                        uint64_t &Expansions) {
  if (Depth > MaxDepth)
    return refusal("nested too deeply; the limit is {0} levels", MaxDepth);
  if (isa_and_present<yaml::AliasNode>(Node))
    return createStringError("YAML aliases are not supported");
  if (auto *Scalar = dyn_cast_if_present<yaml::ScalarNode>(Node)) {
    Expansions += braceExpansions(Scalar->getRawValue());
    if (Expansions > MaxBraceExpansions)
      return refusal("its patterns expand to more than {0} names",
                     MaxBraceExpansions);
  } else if (auto *Sequence = dyn_cast_if_present<yaml::SequenceNode>(Node)) {
    for (yaml::Node &Item : *Sequence)
      if (Error E = verifyNode(&Item, Depth + 1, Expansions))
        return E;
  } else if (auto *Mapping = dyn_cast_if_present<yaml::MappingNode>(Node)) {
    size_t Keys = 0;
    for (yaml::KeyValueNode &Entry : *Mapping) {
      if (++Keys > MaxKeys)
        return refusal("a mapping has more than {0} keys", MaxKeys);
      if (Error E = verifyNode(Entry.getKey(), Depth + 1, Expansions))
        return E;
      if (Error E = verifyNode(Entry.getValue(), Depth + 1, Expansions))
        return E;
    }
  }
  return Error::success();
}

static Error verifyYaml(StringRef Text) {
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Stream(Text, Sources);
  uint64_t Expansions = 0;
  for (yaml::Document &Document : Stream)
    if (Error E = verifyNode(Document.getRoot(), 0, Expansions))
      return E;
  return Error::success();
}

Expected<std::string> readYaml(StringRef Path, unsigned MaxMegabytes) {
  if (uint64_t Size = 0;
      !sys::fs::file_size(Path, Size) && Size > uint64_t(MaxMegabytes) << 20)
    return createFileError(
        Path, refusal("too large; the limit is {0} MB", MaxMegabytes));
  Expected<std::string> Text = readText(Path);
  if (Error E = Text ? verifyYaml(*Text) : Text.takeError())
    return createFileError(Path, std::move(E));
  return Text;
}

/// Drops the rest of a class such as `[^]a[:digit:]]`, whose `[` is gone.
static StringRef afterBracket(StringRef Rest) {
  Rest.consume_front("^");
  Rest.consume_front("]");
  while (!Rest.empty() && !Rest.consume_front("]"))
    if (Rest.size() > 1 && Rest[0] == '[' && StringRef(":.=").contains(Rest[1]))
      Rest = Rest.drop_front(2).split(std::string{Rest[1], ']'}).second;
    else
      Rest = Rest.drop_front();
  return Rest;
}

Error verifyRegex(StringRef Pattern) {
  // The size so far of each open group, and that of the item just passed.
  SmallVector<uint64_t> Sizes = {0};
  uint64_t Last = 0;
  for (StringRef Rest = Pattern; !Rest.empty();) {
    const char C = Rest.front();
    Rest = Rest.drop_front();
    if (C == '(') {
      Sizes.push_back(0);
      Last = 0;
    } else if (C == ')' && Sizes.size() > 1) {
      Last = Sizes.pop_back_val() + 1;
    } else if (uint32_t Min = 0, Max = 0;
               C == '{' && !Rest.consumeInteger(10, Min)) {
      if (Rest.consume_front(","))
        Rest.consumeInteger(10, Max);
      Last *= std::max({Min, Max, 1U}) - 1;
    } else {
      Rest = C == '[' ? afterBracket(Rest) : Rest.substr(C == '\\');
      Last = 1;
    }
    Sizes.back() += Last;
    if (Sizes.size() > MaxDepth)
      return refusal("nested too deeply; the limit is {0} levels", MaxDepth);
    if (std::max<uint64_t>(Sizes.back(), Pattern.size()) > MaxRegexSize)
      return refusal("too large; the limit is {0} characters, with "
                     "repetitions written out",
                     MaxRegexSize);
  }
  if (std::string Cause; !Pattern.empty() && !Regex(Pattern).isValid(Cause))
    return createStringError("bad regular expression: " + Cause);
  return Error::success();
}

Error verifyGlobSizes(ArrayRef<std::string> Globs) {
  if (Globs.size() > MaxGlobs)
    return refusal("more than {0} globs", MaxGlobs);
  if (any_of(Globs, [](StringRef Glob) { return Glob.size() > MaxGlobBytes; }))
    return refusal("a glob is longer than {0} characters", MaxGlobBytes);
  return Error::success();
}

Expected<PathGlobs> boundedGlobs(ArrayRef<std::string> Patterns,
                                 StringRef Base) {
  if (Error E = verifyGlobSizes(Patterns))
    return E;
  uint64_t Expansions = 0;
  for (StringRef Pattern : Patterns)
    Expansions += braceExpansions(Pattern);
  if (Expansions > MaxGlobs)
    return refusal("more than {0} globs", MaxGlobs);
  return report::makeGlobs(Patterns, Base);
}

} // namespace cuptr::scan
