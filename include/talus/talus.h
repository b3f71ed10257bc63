#pragma once

// All of the core that a game needs.

#include <talus/bake.h>
#include <talus/brush.h>
#include <talus/changes.h>
#include <talus/collider.h>
#include <talus/frame.h>
#include <talus/history.h>
#include <talus/map_edit.h>
#include <talus/query.h>
#include <talus/ribbon.h>
#include <talus/scatter.h>
#include <talus/snapshots.h>
#include <talus/sources.h>
#include <talus/streaming.h>
#include <talus/terrain.h>
