// A finding as the rules word it and the output formats show it.
#pragma once

#include "checker/finding/Claim.h"

#include <string>
#include <vector>

namespace cuptr {

struct Note {
  Location Where;
  std::string Message;
  bool OnDevice = false;
};

/// The one right way to mend a finding. Rules see no source text, so an edit is
/// made only where the text at Where has the form that its kind expects.
struct Repair {
  enum Edit : unsigned char {
    None,
    ReplaceWord,     ///< The identifier From becomes To.
    AddAddressOf,    ///< A variable, under any casts, gains a `&`.
    RemoveAddressOf, ///< `&variable`, given to the release From, loses its `&`.
    NameSymbol,      ///< `&name` loses its `&` and any casts.
    Unquote          ///< `"name"` becomes `name`.
  };

  Edit Kind = None;
  Location Where;
  std::string From, To;
  /// The call that Where is, or is an argument of.
  Location Call;
};

/// Tells apart the functions that share a name, by their parameters' types.
struct Overload {
  std::string Parameters; ///< "(int, float *)"
  /// Those of the other functions of that name.
  std::vector<std::string> Others;
};

/// Where a mistake does its harm, if that is inside a function which many call.
struct Harm {
  Location Where, Statement;
  std::string Function;
};

struct Finding {
  std::string Rule;
  /// Inside a macro's body, this is the place where the macro is used.
  Location Where;
  /// The place inside that macro's body, if there is one.
  Location Spelled;
  /// Where each macro between Spelled and Where is used, innermost first.
  std::vector<Location> MacroUses;
  /// The whole call, launch or expression around Where.
  Location Statement;
  /// Qualified name of the function around Where.
  std::string Function;
  Overload Signature;
  /// A NOLINT there counts too, as does a baseline that lists that place.
  Harm Inside;
  std::string Message;
  std::vector<Note> Notes;
  Repair Fix;
  Claim Testable;
  /// Findings that share one of these numbers come from one mistake.
  std::vector<uint64_t> Mistakes;
  /// The order in which the analysis of a program came upon its findings.
  unsigned Sequence = 0;
};

} // namespace cuptr
