// The forms in which a report is written.
#pragma once

#include "checker/report/Report.h"
#include "checker/report/Sources.h"

#include "llvm/Support/raw_ostream.h"

namespace cuptr::report {

enum class Format { Text, Json, Sarif, GitHub, GitLab, Html };

void write(const Report &R, Format Form, Sources &Files, llvm::raw_ostream &OS);

/// Diagnostics in clang-tidy's form, in colour if OS has colours enabled.
void writeText(const Report &R, Sources &Files, llvm::raw_ostream &OS);

/// Each unknown kernel pointer, by cause and remedy. The text format ends with
/// it if the report lists coverage.
void writeCoverageList(const Report &R, Sources &Files, llvm::raw_ostream &OS);

void writeJson(const Report &R, Sources &Files, llvm::raw_ostream &OS);

/// SARIF 2.1.0.
void writeSarif(const Report &R, Sources &Files, llvm::raw_ostream &OS);

/// Workflow commands, which GitHub Actions turns into annotations.
void writeGitHub(const Report &R, llvm::raw_ostream &OS);

/// A Code Quality report.
void writeGitLab(const Report &R, llvm::raw_ostream &OS);

/// One page that needs no other file.
void writeHtml(const Report &R, Sources &Files, llvm::raw_ostream &OS);

/// Says each remark once.
void writeRemarks(llvm::ArrayRef<std::string> Remarks, llvm::raw_ostream &OS);

/// The closing words of a scan: what was not read and why, and the counts.
void writeSummary(const Report &R, Sources &Files, llvm::raw_ostream &OS);

} // namespace cuptr::report
