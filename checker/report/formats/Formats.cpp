#include "checker/report/formats/Formats.h"

namespace cuptr::report {

void write(const Report &R, Format Form, Sources &Files,
           llvm::raw_ostream &OS) {
  switch (Form) {
  case Format::Text:
    return writeText(R, Files, OS);
  case Format::Json:
    return writeJson(R, Files, OS);
  case Format::Sarif:
    return writeSarif(R, Files, OS);
  case Format::GitHub:
    return writeGitHub(R, OS);
  case Format::GitLab:
    return writeGitLab(R, OS);
  case Format::Html:
    return writeHtml(R, Files, OS);
  }
}

} // namespace cuptr::report
