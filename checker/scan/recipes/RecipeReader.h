// What the readers of build files share. Their values are strings with marks in
// them, which say where the text was stated and where some of it is unknown.
#pragma once

#include "checker/scan/recipes/Recipe.h"

#include "llvm/ADT/ArrayRef.h"

namespace cuptr::scan {

/// Stands for text that only running the build would tell.
inline constexpr char Unknown[] = "\x01";

inline bool isKnown(llvm::StringRef Text) { return !Text.contains(Unknown); }

/// Text without the marks of its origin.
std::string plain(llvm::StringRef Text);

/// The mark of origin that holds at the end of Text, or nothing.
llvm::StringRef lastOrigin(llvm::StringRef Text);

/// The outcome of a condition, in the order that makes `and` a minimum.
enum class Truth : unsigned char { No, Maybe, Yes };
inline Truth truthOf(bool Holds) { return Holds ? Truth::Yes : Truth::No; }
inline Truth operator!(Truth T) { return Truth(2 - static_cast<int>(T)); }

/// Follows `if`, `else` and `endif`.
class Branches {
public:
  void open(Truth Condition) { Open.push_back({Condition, Condition}); }
  void otherwise(Truth Condition = Truth::Yes);
  void close();
  /// Whether the build gets here.
  Truth reached() const;

private:
  struct Branch {
    Truth Taken, AnyTaken;
  };
  std::vector<Branch> Open;
};

class RecipeReader {
protected:
  /// The text of a build file, which is noted in the result.
  std::string load(llvm::StringRef Path);
  /// A mark to put before text that this line states.
  std::string origin(llvm::StringRef File, unsigned Line);
  /// False once a file has asked for more work than any real build does.
  bool spend(size_t Work = 1);

  /// Notes the macros in a statement that the build may or may not reach.
  void doubt(llvm::StringRef Text);

  /// Splits as a shell does. Each word starts with its origin.
  static std::vector<std::string> shellWords(llvm::StringRef Text);
  /// The flags among Words that bear on the meaning of the source. Relative
  /// paths start at Dir.
  std::vector<StatedFlag> flagsIn(llvm::ArrayRef<std::string> Words,
                                  llvm::StringRef Dir,
                                  FileKind For = FileKind::Other) const;
  /// Word with Prefix between its origin and its text.
  static std::string prefixed(llvm::StringRef Prefix, llvm::StringRef Word);

  Recipe Result;

private:
  std::vector<StatedFlag> Origins;
  size_t WorkLeft = size_t{1} << 27;
};

} // namespace cuptr::scan
