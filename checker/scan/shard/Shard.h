// One machine's share of a scan. A shard holds IR, settings and the project's
// text, so merging needs neither the checkout nor the toolkit.
#pragma once

#include "checker/scan/shard/ShardOrigin.h"

namespace cuptr::scan {

/// Share Index of Count, from 1.
struct ShardId {
  unsigned Index = 1, Count = 1;

  /// Reads "I/N".
  static llvm::Expected<ShardId> parse(llvm::StringRef Text);
};

/// The units of P that fall to a shard.
std::vector<PlannedUnit> shareOf(const Plan &P, ShardId Id);

/// Units is shareOf(P, Id), parsed after Origin was taken. Fails if a file has
/// changed since then.
llvm::Error writeShard(const Plan &P, ShardId Id, const ShardOrigin &Origin,
                       llvm::ArrayRef<ParsedUnit> Units, const Session &S,
                       llvm::raw_ostream &OS);

/// Fails unless Paths are all the shards of one scan, written by this build
/// from the same sources, flags, settings and version of the toolkit. All paths
/// are moved to the checkout of shard 1. The result reads its text through S.
llvm::Expected<ParsedProject> readShards(llvm::ArrayRef<std::string> Paths,
                                         Session &S);

} // namespace cuptr::scan
