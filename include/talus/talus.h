#pragma once

// All of the core that a game needs.
//
// Unless a declaration says otherwise, in every header of Talus:
//
// - Lengths are metres and angles are degrees. Text is UTF-8.
// - A function that gives a Result checks its arguments. For any other, what its comment asks for
//   is checked only by an assert.
// - Spans and references that are passed in are not kept. Those that are given out last until their
//   object is changed or destroyed.
// - Any number of threads may read an object at once, but none while another changes it.
// - An object that has been moved from may only be assigned to or destroyed.
//
// A program written for 1.x compiles with any later 1.y, but must be compiled again. A release may
// add names, overloads, parameters with defaults, fields at the end of a struct, values at the end
// of an enum and alternatives at the end of a variant. So give a switch or a visit a default, use
// no structured bindings on our structs, and neither declare our names nor take the addresses of
// our functions. Types that are declared here but not defined are private.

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
#include <talus/version.h>
