#include "runtime-validation/runner/Conclusion.h"

#include <algorithm>
#include <cctype>
#include <sstream>

namespace cuptr::validation {

constexpr size_t Absent = std::string::npos;

const char *nameOf(Conclusion::Kind Kind) {
  static const char *const Names[] = {"confirmed", "refuted", "not-reached",
                                      "inconclusive"};
  return Names[Kind];
}

Conclusion conclusionOfRun(int Claim, const std::vector<Record> &Log,
                           Ending Run) {
  constexpr int AnyClaim = -1;
  auto First = [&](Record::Kind Is, int Of) -> const Record * {
    for (const Record &Next : Log)
      if (Next.Is == Is && (Of == AnyClaim || Next.Claim == Of))
        return &Next;
    return nullptr;
  };
  const bool Stopped = First(Record::Stopped, AnyClaim);
  const std::string End =
      First(Record::Stopped, Claim) ? "the call was not made"
      : Stopped ? "the run was stopped before a call through a bad pointer"
                : "the run " + Run.describe();

  if (const Record *Seen = First(Record::Holds, Claim)) {
    const Record *Effect = First(Record::Effect, Claim);
    return {Conclusion::Confirmed,
            Seen->Words + "; " + (Effect ? Effect->Words : End)};
  }
  if (!First(Record::Loaded, AnyClaim))
    return {Conclusion::Inconclusive, "no program with probes started; " + End};
  if (const Record *Doubt = First(Record::Unsure, Claim))
    return {Conclusion::Inconclusive, Doubt->Words + "; " + End};
  const Record *Valid = First(Record::Fails, Claim);
  if (Run.How == Ending::TimedOut)
    return {Conclusion::Inconclusive, End};
  if (!Valid)
    return {Conclusion::NotReached, "the probe never ran; " + End};
  // A later pass through the same place might have shown it.
  if (Run.How == Ending::Signalled || Stopped)
    return {Conclusion::Inconclusive, Valid->Words + ", but " + End};
  return {Conclusion::Refuted, Valid->Words + "; " + End};
}

/// Whether Line has Name as a word, or as a mangled name spells it.
static bool names(const std::string &Line, const std::string &Name) {
  auto InWord = [&](size_t At) {
    return At < Line.size() &&
           (std::isalnum(static_cast<unsigned char>(Line[At])) ||
            Line[At] == '_');
  };
  for (size_t At = Line.find(Name); At != Absent; At = Line.find(Name, At + 1))
    if (!InWord(At - 1) && !InWord(At + Name.size()))
      return true;
  const std::string Last = Name.substr(Name.rfind(':') + 1);
  return Line.find("_Z") != Absent &&
         Line.find(std::to_string(Last.size()) + Last) != Absent;
}

/// The linker's complaint about the claim's subject, in the words of GNU ld,
/// lld or nvlink.
static std::string linkError(const Property &What, const std::string &Output) {
  std::vector<const char *> Phrases;
  if (What.Says == Property::Undefined)
    Phrases = {"undefined reference to", "undefined symbol",
               "Undefined reference to"};
  else if (What.Says == Property::Duplicated)
    Phrases = {"multiple definition of", "duplicate symbol",
               "Multiple definition of"};
  else if (What.Says == Property::TypesDiffer)
    Phrases = {"Size doesn't match for"};
  std::istringstream Lines(Output);
  for (std::string Line; std::getline(Lines, Line);)
    for (const char *Phrase : Phrases)
      if (const size_t At = Line.find(Phrase); At != Absent)
        if (std::string Words = Line.substr(
                At, std::min(Line.find(';', At), Line.find(" in '", At)) - At);
            names(Words, What.Subject))
          return Words;
  return "";
}

static std::string firstError(const std::string &Output) {
  std::istringstream Lines(Output);
  std::string Last;
  for (std::string Line; std::getline(Lines, Line);) {
    for (const char *Sign : {"error:", "error :", "error  ", "error #", "fatal",
                             "undefined reference", "multiple definition"})
      if (Line.find(Sign) != Absent)
        return Line;
    if (!Line.empty())
      Last = Line;
  }
  return Last;
}

std::optional<Conclusion> conclusionOfBuild(const Property &What, Ending Build,
                                            const std::string &Output) {
  if (const std::string Words = linkError(What, Output); !Words.empty())
    return Conclusion{Conclusion::Confirmed, "the linker reported " + Words};
  if (Build.succeeded())
    return std::nullopt;
  const std::string Cause = firstError(Output);
  return Conclusion{Conclusion::Inconclusive,
                    "the build " + Build.describe() +
                        (Cause.empty() ? "" : ": " + Cause)};
}

std::string sanitizerReport(const std::string &Log) {
  const std::string Mark = "========= ";
  std::istringstream Lines(Log);
  std::string Report;
  for (std::string Line; std::getline(Lines, Line);) {
    const size_t Start = Line.find_first_not_of(' ', Mark.size());
    if (Line.rfind(Mark, 0) != 0 || Start == Absent ||
        Line.find("COMPUTE-SANITIZER") != Absent)
      continue;
    if (Report.empty()) {
      Report = Line.substr(Start);
      continue;
    }
    if (Line.compare(Start, 3, "at ") == 0)
      Report += " " + Line.substr(Start);
    break;
  }
  return Report.empty() ? "no report" : Report;
}

int exitStatus(const std::vector<Conclusion> &Conclusions) {
  auto Any = [&](Conclusion::Kind Kind) {
    return std::any_of(Conclusions.begin(), Conclusions.end(),
                       [&](const Conclusion &V) { return V.Is == Kind; });
  };
  return Any(Conclusion::Confirmed) ? 1 : Any(Conclusion::Inconclusive) ? 2 : 0;
}

} // namespace cuptr::validation
