// The man page and the shells' completions, written from the table of options.

#include "checker/report/RulePages.h"
#include "checker/tools/cuptr/Commands.h"
#include "checker/tools/cuptr/OptionTable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Mustache.h"

using namespace llvm;

namespace cuptr::tools {
namespace {

struct Template {
  StringRef Form, Text;
};

const Template Templates[] = {
#include "Templates.inc"
};

} // namespace

/// How each form keeps help text from being taken for its own syntax.
static DenseMap<char, std::string> escapesOf(StringRef Form) {
  if (Form == "man")
    return {{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}};
  if (Form == "fish")
    return {{'\\', "\\\\"}, {'\'', "\\'"}};
  return {{'\\', "\\\\"}, {'\'', "'\\''"}, {':', "\\:"}, {']', "\\]"}};
}

static json::Object describe(const Described &Entry) {
  return json::Object{{"name", Entry.Name}, {"help", Entry.Help}};
}

static std::vector<Described> choicesOf(const OptionEntry &Option,
                                        ArrayRef<Described> Rules) {
  return Option.Name == "checks" ? Rules.vec() : Option.Choices;
}

static std::string namesOf(ArrayRef<Described> Entries) {
  return join(map_range(Entries, [](const Described &D) { return D.Name; }),
              " ");
}

static json::Object describe(const OptionEntry &Option,
                             ArrayRef<Described> Rules) {
  const StringRef Value = Option.Choices.empty() ? Option.Value : "VALUE";
  const bool IsShort = Option.Name.size() == 1;
  json::Array Choices;
  for (const Described &Choice : Option.Choices)
    Choices.push_back(describe(Choice));
  json::Object Result = describe(Option);
  Result["flag"] = ((IsShort ? "-" : "--") + Option.Name).str();
  Result["short"] = IsShort;
  Result["value"] = Value;
  Result["takesValue"] = !Value.empty();
  Result["choices"] = std::move(Choices);
  Result["words"] = namesOf(choicesOf(Option, Rules));
  Result["takesWord"] = !choicesOf(Option, Rules).empty();
  Result["takesRevision"] = Value == "GIT_REV";
  Result["takesPath"] = Value.contains("DIR") ||
                        is_contained({"FILE", "PATH", "GLOB", "CMD"}, Value);
  Result["in"] = join(Option.Commands, " ");
  Result["inWords"] = join(Option.Commands, ", ");
  return Result;
}

static json::Object describe(const OptionTable &Table) {
  std::vector<Described> Rules;
  for (const report::RulePage &Page : report::rulePages())
    Rules.push_back({Page.rule()});

  json::Array Commands, Options;
  for (const CommandEntry &Command : Table.Commands) {
    json::Array Own;
    for (const OptionEntry &Option : Table.Options)
      if (is_contained(Option.Commands, Command.Name))
        Own.push_back(describe(Option, Rules));
    json::Object Entry = describe(Command);
    const std::string Words = Command.Operands == "[RULE]" ? namesOf(Rules)
                              : Command.Operands.contains('|')
                                  ? join(split(Command.Operands, '|'), " ")
                                  : "";
    Entry["operands"] = Command.Operands;
    Entry["operandIsWord"] = !Words.empty();
    Entry["operandWords"] = Words;
    Entry["ownOptions"] = std::move(Own);
    Commands.push_back(std::move(Entry));
  }
  StringRef Category;
  for (const OptionEntry &Option : Table.Options) {
    json::Object Entry = describe(Option, Rules);
    Entry["category"] = Option.Category;
    Entry["startsCategory"] =
        std::exchange(Category, Option.Category) != Option.Category;
    Options.push_back(std::move(Entry));
  }
  return json::Object{{"commands", std::move(Commands)},
                      {"options", std::move(Options)}};
}

Expected<ExitStatus> generate(const Invocation &I) {
  const StringRef Form = I.Subject;
  const Template *Found =
      find_if(Templates, [&](const Template &T) { return T.Form == Form; });
  if (Found == std::end(Templates))
    return createStringError("generate takes bash, fish, man or zsh, not '" +
                             Form + "'");
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  mustache::MustacheContext Context(Memory, Saver);
  mustache::Template Page(Found->Text, Context);
  Page.overrideEscapeCharacters(escapesOf(Form));
  Page.render(describe(optionTable()), outs());
  return Clean;
}

} // namespace cuptr::tools
