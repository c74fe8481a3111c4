#include "checker/scan/project/Outline.h"

#include "checker/frontend/headers/Landmarks.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuptr::scan {

NameHash functionName(StringRef Name) { return xxh3_64bits(Name) << 2 >> 1; }
NameHash className(StringRef Name) { return functionName(Name) | 1; }

bool Outline::exports(NameHash Name) const {
  return llvm::binary_search(Exports, Name);
}

bool Outline::defines(NameHash Name) const {
  return llvm::binary_search(Defines, Name);
}

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

static bool isIdentifier(StringRef Token) {
  return !Token.empty() && isWordCharacter(Token[0]) && !isDigit(Token[0]);
}

static bool isCudaHeader(StringRef Name) {
  return Name == "cuda.h" || Name.ends_with(".cu") || Name.ends_with(".cuh") ||
         any_of(std::array{"cuda_runtime", "cublas", "cufft", "curand",
                           "cusparse", "cusolver", "cudnn", "nccl", "nvrtc",
                           "npp", "thrust/", "ATen/cuda/", "c10/cuda/"},
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

namespace {

class Outliner {
public:
  /// Text goes on where the last text ended, which was at the end of a line.
  void read(StringRef Text);
  Outline finish();

private:
  StringRef lex();
  void skipQuoted(char Quote);
  void directive();
  void noteUse(StringRef Token);
  void trackDeclarations(StringRef Token);
  void openBrace();

  StringRef Rest;
  Outline Result;
  DenseSet<NameHash> Mentions;
  StringRef Last, BeforeLast;
  bool InDirective = false;
  /// Open braces, not counting those of namespaces and `extern "C"`.
  unsigned Depth = 0;
  /// The depth at each open `#if`, which its other branches start from too.
  std::vector<unsigned> DepthAtIf;
  /// The tokens so far of the declaration at depth 0.
  std::vector<StringRef> Declaration;
};

} // namespace

void Outliner::skipQuoted(char Quote) {
  while (!Rest.empty() && Rest.front() != Quote && Rest.front() != '\n')
    Rest = Rest.substr(Rest.front() == '\\' ? 2 : 1);
  Rest.consume_front(StringRef(&Quote, 1));
}

/// The next word, line end or punctuation mark. A literal is its opening quote.
StringRef Outliner::lex() {
  for (;;) {
    Rest = Rest.drop_while([](char C) { return C != '\n' && isSpace(C); });
    if (Rest.starts_with("//"))
      Rest = Rest.substr(Rest.find('\n'));
    else if (Rest.consume_front("/*"))
      Rest = Rest.split("*/").second;
    else if (!Rest.consume_front("\\\n") && !Rest.consume_front("\\\r\n"))
      break;
  }
  if (Rest.starts_with("R\"")) {
    StringRef Quote = Rest.substr(1, 1);
    StringRef Delimiter = Rest.substr(2, 16).split('(').first;
    Rest = Rest.split((")" + Delimiter + "\"").str()).second;
    return Quote;
  }
  StringRef Token = Rest.take_while(isWordCharacter);
  if (Token.empty())
    Token = Rest.take_front(
        Rest.starts_with("::") || Rest.starts_with("->") ? 2 : 1);
  Rest = Rest.drop_front(Token.size());
  if (Token == "\"" || (Token == "'" && (Last.empty() || !isDigit(Last[0]))))
    skipQuoted(Token[0]);
  return Token;
}

void Outliner::directive() {
  StringRef Name = lex();
  InDirective = Name != "\n";
  if (Name == "include") {
    Rest = Rest.ltrim(" \t");
    if (!Rest.consume_front("\"") && !Rest.consume_front("<"))
      return;
    std::string Header = Rest.substr(0, Rest.find_first_of("\">\n")).str();
    Rest = Rest.substr(Rest.find('\n'));
    llvm::replace(Header, '\\', '/');
    Result.UsesCuda |= isCudaHeader(Header);
    Result.Includes.push_back(std::move(Header));
  } else if (Name == "define") {
    Result.Defines.push_back(
        functionName(Rest.ltrim(" \t").take_while(isWordCharacter)));
  } else if (Name.starts_with("if")) {
    DepthAtIf.push_back(Depth);
  } else if (Name.starts_with("el") && !DepthAtIf.empty()) {
    Depth = DepthAtIf.back();
  } else if (Name == "endif" && !DepthAtIf.empty()) {
    DepthAtIf.pop_back();
  }
}

void Outliner::noteUse(StringRef Token) {
  Result.HasCudaCode |= Token == "__global__" ||
                        (Token == "<" && Last == "<" && BeforeLast == "<");
  Result.UsesCuda |= Token == "is_cuda" || Token == "kCUDA";
  if (!isIdentifier(Last) || BeforeLast == "." || BeforeLast == "->")
    return;
  if (Token == "(") {
    Result.HasCudaCode |= frontend::isCudaFunction(Last);
    Mentions.insert(functionName(Last));
  }
  // It may be a template that is called.
  if (Token == "<")
    Mentions.insert(functionName(Last));
  if (isIdentifier(Token) || is_contained({"(", "*", "&", "<", ">"}, Token))
    Mentions.insert(className(Last));
}

void Outliner::openBrace() {
  ArrayRef<StringRef> Tokens = Declaration;
  if (is_contained(Tokens, "namespace") ||
      (!Tokens.empty() && Tokens.back() == "\""))
    return;
  ++Depth;
  bool IsExported = none_of(Tokens, [](StringRef Token) {
    return is_contained({"static", "inline", "__global__", "__device__"},
                        Token);
  });
  // The name stands before the first parenthesis that is not an attribute's or
  // a function type's. With nothing before it in turn, it is a macro.
  for (size_t I = 2; I + 1 < Tokens.size(); ++I) {
    StringRef Name = Tokens[I - 1];
    if (Tokens[I] != "(" || !isIdentifier(Name) || Name.starts_with("__") ||
        Tokens[I + 1] == "*" || Tokens[I - 2] == "<")
      continue;
    auto &Names = IsExported ? Result.Exports : Result.Defines;
    Names.push_back(functionName(Name));
    if (I > 2 && Tokens[I - 2] == "::")
      Names.push_back(className(Tokens[I - 3]));
    return;
  }
}

void Outliner::trackDeclarations(StringRef Token) {
  if (Depth > 0) {
    Depth += (Token == "{") - (Token == "}");
    return;
  }
  if (Token == "{")
    openBrace();
  if (Token == "{" || Token == "}" || Token == ";")
    Declaration.clear();
  else
    Declaration.push_back(Token);
}

void Outliner::read(StringRef Text) {
  Rest = Text;
  for (StringRef Token = lex(); !Token.empty(); Token = lex()) {
    if (Token == "\n") {
      InDirective = false;
    } else if (Token == "#" && !InDirective) {
      directive();
    } else {
      noteUse(Token);
      if (!InDirective)
        trackDeclarations(Token);
      BeforeLast = std::exchange(Last, Token);
    }
  }
  // These point into Text.
  Last = BeforeLast = "";
  Declaration.clear();
}

Outline Outliner::finish() {
  Result.UsesCuda |= Result.HasCudaCode;
  Result.Mentions.assign(Mentions.begin(), Mentions.end());
  llvm::sort(Result.Mentions);
  llvm::sort(Result.Exports);
  append_range(Result.Defines, Result.Exports);
  llvm::sort(Result.Defines);
  return std::move(Result);
}

Outline outline(StringRef Text) {
  Outliner Reader;
  Reader.read(Text);
  return Reader.finish();
}

Outline outlineFile(StringRef Path) {
  constexpr uint64_t PieceBytes = 4 << 20;
  uint64_t Size = 0;
  if (sys::fs::file_size(Path, Size) || Size <= PieceBytes)
    return outline(textOrEmpty(Path));
  Outliner Reader;
  for (uint64_t Offset = 0; Offset < Size;) {
    auto Piece = MemoryBuffer::getFileSlice(
        Path, std::min(PieceBytes, Size - Offset), Offset, /*IsVolatile=*/true);
    if (!Piece)
      break;
    StringRef Text = (*Piece)->getBuffer();
    // Only the whole of a UTF-16 file can be decoded.
    if (Offset == 0 && Text.take_front(4).contains('\0'))
      return outline(textOrEmpty(Path));
    if (size_t End = Text.rfind('\n');
        End != StringRef::npos && Offset + Text.size() < Size)
      Text = Text.take_front(End + 1);
    Reader.read(Text);
    Offset += Text.size();
  }
  return Reader.finish();
}

} // namespace cuptr::scan
