// Which members of a finding go on the wire.
#pragma once

#include "checker/finding/Coverage.h"
#include "checker/finding/Finding.h"
#include "checker/ir/Wire.h"

namespace cuptr::wire {

void fields(auto &IO, Is<Location> auto &L) {
  IO(L.File, L.Line, L.Column, L.Offset, L.Length);
}
void fields(auto &IO, Is<Note> auto &N) { IO(N.Where, N.Message, N.OnDevice); }
void fields(auto &IO, Is<Property> auto &P) {
  std::apply([&](auto... Member) { IO(P.*Member...); }, Property::members());
}
void fields(auto &IO, Is<Anchor> auto &A) { IO(A.Unit, A.Where, A.Spelled); }
void fields(auto &IO, Is<Reading> auto &R) {
  IO(R.Is, R.Position, R.Argument, R.Fields, R.Dereferenced, R.InOwnStream);
}
void fields(auto &IO, Is<Claim> auto &C) {
  IO(C.What, C.Event, C.Readings, C.Launches, C.Declarations, C.Release,
     C.ReleasedArgument, C.Related, C.OfRelated);
}
void fields(auto &IO, Is<Repair> auto &R) {
  IO(R.Kind, R.Where, R.From, R.To, R.Call);
}
void fields(auto &IO, Is<Overload> auto &O) { IO(O.Parameters, O.Others); }
void fields(auto &IO, Is<Harm> auto &H) {
  IO(H.Where, H.Statement, H.Function);
}
void fields(auto &IO, Is<Finding> auto &F) {
  IO(F.Rule, F.Where, F.Spelled, F.MacroUses, F.Statement, F.Function,
     F.Signature, F.Inside, F.Message, F.Notes, F.Fix, F.Testable, F.Mistakes,
     F.Sequence);
}
void fields(auto &IO, Is<KernelPointer> auto &P) {
  IO(P.Where, P.Spelled, P.Position, P.Kernel, P.Parameter, P.Result, P.Cause,
     P.LostAt, P.Remedy);
}

} // namespace cuptr::wire
