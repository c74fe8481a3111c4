// Builds clangd's preambles so that the rules can see into them.
#pragma once

#include "checker/tools/tidy/PreambleFacts.h"

#include "clang/Frontend/PrecompiledPreamble.h"

namespace cuptr::tools {

/// Does all that clangd's callbacks do, but keeps the bodies that the analysis
/// reads, and notes what went wrong in them.
class AnalysablePreamble : public clang::PreambleCallbacks {
public:
  explicit AnalysablePreamble(clang::PreambleCallbacks &Next) : Next(Next) {}

  void BeforeExecute(clang::CompilerInstance &CI) override;
  void AfterExecute(clang::CompilerInstance &CI) override;
  bool shouldSkipFunctionBody(clang::Decl *D) override;

  void AfterPCHEmitted(clang::ASTWriter &Writer) override {
    Next.AfterPCHEmitted(Writer);
  }
  void HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    Next.HandleTopLevelDecl(Group);
  }
  std::unique_ptr<clang::PPCallbacks> createPPCallbacks() override {
    return Next.createPPCallbacks();
  }
  clang::CommentHandler *getCommentHandler() override {
    return Next.getCommentHandler();
  }

private:
  clang::PreambleCallbacks &Next;
  std::optional<PreambleRecorder> Recorder;
};

} // namespace cuptr::tools
