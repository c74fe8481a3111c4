#include "runtime-validation/runner/Writer.h"

#include <algorithm>

namespace cuptr::validation {

/// Evidence quotes compilers and programs, whose bytes may be anything.
static std::string plain(std::string Text) {
  std::replace_if(
      Text.begin(), Text.end(),
      [](unsigned char C) { return C < ' ' || C > '~'; }, '?');
  return Text;
}

static std::string jsonString(const std::string &Text) {
  if (Text.empty())
    return "null";
  std::string Quoted = "\"";
  for (const char C : plain(Text))
    Quoted += C == '"' || C == '\\' ? std::string{'\\', C} : std::string{C};
  return Quoted + '"';
}

std::string asText(const Script &What, const Results &Found) {
  std::string Text;
  for (size_t Index = 0; Index < What.Findings.size(); ++Index) {
    const Script::Finding &F = What.Findings[Index];
    const Conclusion &V = Found.Conclusions[Index];
    Text += F.Text + F.Place + ": " + nameOf(V.Is) + ": " + plain(V.Evidence) +
            "\n";
    if (!V.Sanitizer.empty())
      Text +=
          F.Place + ": note: compute-sanitizer: " + plain(V.Sanitizer) + "\n";
  }
  return Text;
}

std::string asJson(const Script &What, const Results &Found) {
  std::string Text = "{\n  \"version\": 1,\n  \"findings\": [";
  for (size_t Index = 0; Index < What.Findings.size(); ++Index) {
    const Conclusion &V = Found.Conclusions[Index];
    Text += std::string(Index ? "," : "") + "\n    {" +
            What.Findings[Index].Json +
            ",\n     \"verdict\": " + jsonString(nameOf(V.Is)) +
            ",\n     \"evidence\": " + jsonString(V.Evidence);
    if (!V.Sanitizer.empty())
      Text += ",\n     \"sanitizer\": " + jsonString(V.Sanitizer);
    Text += "}";
  }
  Text += "\n  ],\n  \"files\": " + What.FilesJson + ",\n  \"runs\": [";
  for (const Results::Run &Next : Found.Runs)
    Text += std::string(&Next == Found.Runs.data() ? "" : ",") +
            "\n    {\"program\": " + jsonString(Next.Program) +
            ", \"succeeded\": " + (Next.End.succeeded() ? "true" : "false") +
            ", \"ending\": " + jsonString(Next.End.describe()) + "}";
  const Platform &On = Found.On;
  return Text + "\n  ],\n  \"gpu\": " + jsonString(On.Gpu) +
         ",\n  \"driver\": " + jsonString(On.Driver) +
         ",\n  \"toolkit\": " + jsonString(On.Toolkit) +
         ",\n  \"pageableMemoryAccess\": " +
         (On.Gpu.empty()            ? "null"
          : On.PageableMemoryAccess ? "true"
                                    : "false") +
         "\n}\n";
}

std::string summary(const Results &Found) {
  std::string Counts;
  for (const Conclusion::Kind Kind :
       {Conclusion::Confirmed, Conclusion::Refuted, Conclusion::NotReached,
        Conclusion::Inconclusive})
    if (const auto Count =
            std::count_if(Found.Conclusions.begin(), Found.Conclusions.end(),
                          [&](const Conclusion &V) { return V.Is == Kind; }))
      Counts += (Counts.empty() ? "" : ", ") + std::to_string(Count) + " " +
                nameOf(Kind);
  const Platform &On = Found.On;
  return "cuptr: " + (Counts.empty() ? "nothing to confirm" : Counts) +
         (On.Gpu.empty() ? ""
                         : " on " + On.Gpu + ", driver " + On.Driver +
                               ", nvcc " + On.Toolkit) +
         "\n";
}

} // namespace cuptr::validation
