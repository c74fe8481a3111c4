#include "checker/frontend/lower/ArchDependence.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace cuptr::frontend {

/// Stops at the first name whose meaning depends on the side.
class ArchDependence::References : public ConstDynamicRecursiveASTVisitor {
public:
  explicit References(ArchDependence &Owner) : Owner(Owner) {
    ShouldVisitImplicitCode = true;
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    return isPlain(*Name->getDecl()) &&
           (Name->hasQualifier() || !isImportedInBranch(*Name->getDecl()));
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Name) override {
    return !Owner.affects(*Name.getDecl());
  }
  bool VisitRecordTypeLoc(RecordTypeLoc Name) override {
    return !Owner.liesInBranch(Name.getDecl()->getLocation());
  }
  bool VisitCXXDefaultArgExpr(const CXXDefaultArgExpr *Use) override {
    return !Owner.affects(*Use->getParam());
  }
  bool VisitCXXDefaultInitExpr(const CXXDefaultInitExpr *Use) override {
    return !Owner.affects(*Use->getField());
  }

private:
  bool isImportedInBranch(const Decl &D) const {
    return D.getDeclContext()->isNamespace() &&
           llvm::any_of(D.getTranslationUnitDecl()->using_directives(),
                        [&](const UsingDirectiveDecl *Import) {
                          return Import->getNominatedNamespace()->Equals(
                                     D.getDeclContext()) &&
                                 Owner.liesInBranch(Import->getLocation());
                        });
  }

  /// Other variables and functions are not folded into their users.
  bool isPlain(const ValueDecl &D) {
    const auto *Function = dyn_cast<FunctionDecl>(&D);
    const bool IsFolded =
        Function ? Function->isConstexpr()
                 : isa<EnumConstantDecl>(D) || D.getType().isConstQualified();
    return !IsFolded || !Owner.affects(D);
  }

  ArchDependence &Owner;
};

ArchDependence::ArchDependence(const SourceManager &Sources,
                               const ParseFacts &Facts)
    : Sources(Sources), Places(Sources, Facts.ArchDependent) {
  for (size_t End = 1; End < Facts.ArchBranches.size(); End += 2)
    Branches.emplace_back(Facts.ArchBranches[End - 1], Facts.ArchBranches[End]);
}

bool ArchDependence::liesInBranch(SourceLocation Loc) const {
  Loc = Sources.getExpansionLoc(Loc);
  return llvm::any_of(Branches, [&](SourceRange Branch) {
    return Branch.getBegin() < Loc && Loc < Branch.getEnd();
  });
}

bool ArchDependence::affects(const Decl &D) {
  if (Places.empty() || D.getLocation().isInvalid() ||
      Sources.isInSystemHeader(D.getLocation()))
    return false;
  if (auto [Entry, IsNew] = Known.try_emplace(&D, false); !IsNew)
    return Entry->second;
  const bool Result = Places.anyIn(D.getSourceRange()) ||
                      liesInBranch(D.getLocation()) ||
                      !References(*this).TraverseDecl(&D);
  return Known[&D] = Result;
}

} // namespace cuptr::frontend
