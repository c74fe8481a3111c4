#include "checker/engine/program/KernelSource.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

using Tokens = ArrayRef<StringRef>;
using Parameter = KernelSignature::Parameter;

static bool isWordCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '$';
}

static std::vector<StringRef> tokenize(StringRef Text) {
  std::vector<StringRef> Result;
  while (!(Text = Text.ltrim()).empty()) {
    if (Text.consume_front("//")) {
      Text = Text.split('\n').second;
    } else if (Text.consume_front("/*")) {
      Text = Text.split("*/").second;
    } else {
      const bool IsWord = Text[0] == '.' || isWordCharacter(Text[0]);
      const size_t Length =
          1 +
          (IsWord ? Text.drop_front().take_while(isWordCharacter).size() : 0);
      Result.push_back(Text.take_front(Length));
      Text = Text.drop_front(Length);
    }
  }
  return Result;
}

/// `.param .align 8 .b8 name[24]`
static std::optional<Parameter> parsePtx(Tokens Words) {
  if (Words.empty() || Words[0] != ".param")
    return std::nullopt;
  Parameter Result;
  for (size_t Index = 1; Index < Words.size(); ++Index) {
    const StringRef Word = Words[Index];
    uint16_t Number = 0;
    if (Word.size() > 2 && Word[0] == '.' &&
        StringRef("bsuf").contains(Word[1]) &&
        to_integer(Word.drop_front(2), Number, 10)) {
      Result.TypeName = Word.str();
      Result.Size = Number / 8;
      Result.Align = std::max(Result.Align, Result.Size);
      // Addresses and small records travel as integers or as bits.
      Result.Kind = Word[1] == 'f' ? TypeKind::Float : TypeKind::Other;
    } else if (to_integer(Word, Number, 10)) {
      if (Words[Index - 1] == "[")
        Result.Size *= Number;
      else if (Result.TypeName.empty() && isPowerOf2_32(Number))
        Result.Align = Number;
    } else if (isWordCharacter(Word[0])) {
      Result.Name = Word.str();
    }
  }
  return Result.Size ? std::optional(Result) : std::nullopt;
}

/// `const float *__restrict__ name`
static std::optional<Parameter> parseCuda(Tokens Words) {
  static const struct {
    StringRef Word;
    TypeKind Kind;
    int64_t Size;
  } Known[] = {{"double", TypeKind::Float, 8}, {"float", TypeKind::Float, 4},
               {"long", TypeKind::Int, 8},     {"size_t", TypeKind::Int, 8},
               {"short", TypeKind::Int, 2},    {"char", TypeKind::Int, 1},
               {"bool", TypeKind::Bool, 1},    {"int", TypeKind::Int, 4}};
  // A lone word may be a macro that stands for any number of parameters.
  if (Words.size() < 2 || is_contained(Words, "#") || is_contained(Words, "."))
    return std::nullopt;
  const bool Named = isWordCharacter(Words.back()[0]);
  Parameter Result{.Name = Named ? Words.back().str() : "",
                   .TypeName = join(Words.drop_back(Named), " ")};
  if (is_contained(Words, "*") || is_contained(Words, "[") ||
      is_contained(Words, "&")) {
    Result.Kind = TypeKind::Pointer;
    Result.Size = 8;
  } else if (const auto *Type = find_if(
                 Known,
                 [&](const auto &T) { return is_contained(Words, T.Word); });
             Type != std::end(Known)) {
    Result.Kind = Type->Kind;
    Result.Size = Type->Size;
  }
  Result.Align = std::max<int64_t>(Result.Size, 1);
  return Result;
}

std::optional<KernelSignature> findKernelIn(StringRef Source, StringRef Name) {
  const std::vector<StringRef> All = tokenize(Source);
  std::optional<KernelSignature> Found;
  bool AfterGlobal = false;
  for (size_t Index = 1; Index + 1 < All.size(); ++Index) {
    AfterGlobal =
        All[Index - 1] == "__global__" ||
        (AfterGlobal && All[Index - 1] != ";" && All[Index - 1] != "{");
    const bool IsPtx = All[Index - 1] == ".entry";
    if (All[Index] != Name || All[Index + 1] != "(" || !(IsPtx || AfterGlobal))
      continue;
    const Tokens List = Tokens(All).drop_front(Index + 2).take_until(
        [](StringRef Word) { return Word == ")"; });
    // Of two definitions, the preprocessor picks one.
    if (Found || Index + 2 + List.size() == All.size() ||
        is_contained(List, "(") || is_contained(List, "<"))
      return std::nullopt;
    Found = {.Name = Name.str()};
    for (Tokens Rest = List;
         !Rest.empty() && !(List.size() == 1 && List[0] == "void");) {
      const Tokens Words =
          Rest.take_until([](StringRef Word) { return Word == ","; });
      std::optional<Parameter> Next =
          IsPtx ? parsePtx(Words) : parseCuda(Words);
      if (!Next)
        return std::nullopt;
      Found->Parameters.push_back(std::move(*Next));
      Rest = Rest.drop_front(std::min(Rest.size(), Words.size() + 1));
    }
  }
  return Found;
}

/// The size of `.b8 name[24]`, given the text before and after the name.
static std::optional<int64_t> sizeInPtx(StringRef Before, StringRef After) {
  uint8_t Bits = 0;
  uint32_t Count = 1;
  if (Before.contains(".v2") || Before.contains(".v4") ||
      Before.rtrim().rsplit('.').second.substr(1).getAsInteger(10, Bits) ||
      (After.consume_front("[") &&
       (After.consumeInteger(10, Count) || After.starts_with("]["))))
    return std::nullopt;
  return int64_t{Count} * Bits / 8;
}

std::optional<ModuleVariable> findVariableIn(StringRef Text, StringRef Name) {
  auto IsInWord = [](char C) { return isAlnum(C) || C == '_'; };
  for (size_t At = Name.empty() ? StringRef::npos : Text.find(Name);
       At != StringRef::npos; At = Text.find(Name, At + 1)) {
    StringRef Before = Text.take_front(At);
    const StringRef After = Text.drop_front(At + Name.size());
    if (Before.empty() || IsInWord(Before.back()) ||
        (!After.empty() && IsInWord(After.front())))
      continue;
    Before = Before.substr(Before.find_last_of(";{}") + 1);
    const bool IsPtx = Before.contains(".global") || Before.contains(".const");
    if (IsPtx || Before.contains("__device__") ||
        Before.contains("__constant__") || Before.contains("__managed__"))
      return ModuleVariable{Before.contains(IsPtx ? ".managed" : "__managed__"),
                            IsPtx ? sizeInPtx(Before, After) : std::nullopt};
  }
  return std::nullopt;
}

} // namespace cuptr::engine
