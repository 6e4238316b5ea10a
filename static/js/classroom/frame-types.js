/** Written by scripts/frame-types from the Python types. Don't edit it. */

/**
 * @typedef {object} Asking
 * @property {string} key
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} blocks
 */

/**
 * @typedef {object} Axis
 * @property {number} low
 * @property {number} high
 * @property {[number, string][]} ticks
 */

/**
 * @typedef {object} Bars
 * @property {string} summary
 * @property {string} title
 * @property {"bars"} kind
 * @property {string[]} labels
 * @property {number[]} values
 * @property {string[]} texts
 * @property {number[]} expected
 * @property {string[]} tones
 * @property {Mark[]} marks
 */

/**
 * @typedef {object} Branch
 * @property {string[]} cells
 * @property {string} ways
 * @property {string} tone
 */

/**
 * @typedef {object} Builder
 * @property {string} [key]
 * @property {OfferedOrder} order
 * @property {string} [closed]
 * @property {boolean} [only_if_open]
 * @property {"builder"} kind
 * @property {string | null} source
 */

/**
 * @typedef {object} Button
 * @property {OfferedOrder} order
 * @property {string} [closed]
 * @property {boolean} [only_if_open]
 * @property {string} label
 * @property {boolean} [primary]
 * @property {boolean} [pressed]
 * @property {string} [detail]
 * @property {string} [confirm]
 * @property {string} [style]
 */

/**
 * @typedef {object} Buttons
 * @property {string} [key]
 * @property {"buttons"} kind
 * @property {Button[]} buttons
 * @property {boolean} stacked
 */

/**
 * @typedef {object} Card
 * @property {string} [key]
 * @property {"card"} kind
 * @property {string} title
 * @property {Line[]} lines
 * @property {boolean} [late]
 */

/**
 * @typedef {object} Dice
 * @property {"dice"} kind
 * @property {number[][]} throws
 * @property {string} key
 * @property {string} text
 * @property {string} tone
 */

/**
 * @typedef {object} DiceLog
 * @property {string} [key]
 * @property {OfferedOrder} order
 * @property {string} [closed]
 * @property {boolean} [only_if_open]
 * @property {"dice_log"} kind
 */

/**
 * @typedef {object} Dots
 * @property {string} summary
 * @property {string} title
 * @property {"dots"} kind
 * @property {Axis} axis
 * @property {number[][]} stacks
 * @property {Mark[]} marks
 */

/**
 * @typedef {object} Felt
 * @property {string} [key]
 * @property {"felt"} kind
 * @property {string} code
 * @property {string} [layout]
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} value
 * @property {"text" | "time" | "select" | "radio"} control
 * @property {string[][]} [options]
 */

/**
 * @typedef {object} Folded
 * @property {string} [key]
 * @property {"folded"} kind
 * @property {string} title
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} blocks
 */

/**
 * @typedef {object} Form
 * @property {string} [key]
 * @property {OfferedOrder} order
 * @property {string} [closed]
 * @property {boolean} [only_if_open]
 * @property {"form"} kind
 * @property {Field[]} fields
 * @property {string} submit
 * @property {string} note
 * @property {boolean} eager
 * @property {boolean} changes
 * @property {string} confirm
 */

/**
 * @typedef {object} Invitation
 * @property {string} [key]
 * @property {"invitation"} kind
 */

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {string} note
 * @property {string} tone
 * @property {boolean} active
 */

/**
 * @typedef {object} Lines
 * @property {string} summary
 * @property {string} title
 * @property {"lines"} kind
 * @property {Series[]} series
 * @property {Axis} axis
 * @property {Axis} up
 * @property {number} lap
 * @property {number[]} at
 */

/**
 * @typedef {object} Link
 * @property {string} [key]
 * @property {"link"} kind
 * @property {string} label
 * @property {string} href
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} blocks
 */

/**
 * @typedef {object} Mark
 * @property {number} at
 * @property {string} label
 * @property {string} tone
 */

/**
 * @typedef {object} Marks
 * @property {string} [key]
 * @property {"marks"} kind
 * @property {string} results
 * @property {number} total
 */

/**
 * @typedef {object} Meter
 * @property {string} label
 * @property {number} value
 * @property {string} text
 * @property {string} tone
 */

/**
 * @typedef {object} Meters
 * @property {string} [key]
 * @property {"meters"} kind
 * @property {string} title
 * @property {Meter[]} rows
 */

/**
 * @typedef {object} Names
 * @property {string} [key]
 * @property {"names"} kind
 * @property {string[]} names
 * @property {number} more
 */

/**
 * @typedef {object} Notes
 * @property {string} title
 * @property {number} minutes
 * @property {string[]} do
 * @property {[string, string][]} ask
 * @property {string} [alone]
 */

/**
 * @typedef {object} OfferedOrder
 * @property {string} type
 * @property {boolean | number | string | null} [value]
 */

/**
 * @typedef {object} Order
 * @property {string} type
 * @property {string} id
 * @property {string} [place]
 * @property {boolean | number | string | null} [value]
 * @property {Record<string, string>} [fields]
 * @property {number[][]} [dice]
 * @property {number[]} [counts]
 */

/**
 * @typedef {object} Progress
 * @property {string} [key]
 * @property {"progress"} kind
 * @property {string} label
 * @property {number} done
 * @property {number} total
 */

/**
 * @typedef {object} ProjectorFrame
 * @property {"snapshot"} type
 * @property {string} place
 * @property {string} title
 * @property {boolean} paused
 * @property {boolean} ended
 * @property {string | null} lesson
 * @property {number} step
 * @property {number} steps
 * @property {Slide} slide
 * @property {number} people
 * @property {number} simulated
 * @property {boolean} simulated_play
 * @property {boolean} locked
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} tools
 * @property {Button | null} back
 * @property {Button | null} next
 * @property {Button | null} pause
 * @property {Button[]} shortcuts
 * @property {Button | null} simulate
 * @property {Button | null} leave
 * @property {Button | null} end
 * @property {Button[]} lessons
 */

/**
 * @typedef {object} Puck
 * @property {string} [key]
 * @property {"puck"} kind
 * @property {number[]} numbers
 * @property {number} point
 */

/**
 * @typedef {object} Row
 * @property {string} [key]
 * @property {"row"} kind
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} blocks
 */

/**
 * @typedef {object} Section
 * @property {string} [key]
 * @property {"section"} kind
 * @property {string} title
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} blocks
 */

/**
 * @typedef {object} Series
 * @property {number[]} values
 * @property {string} tone
 * @property {string} name
 * @property {boolean} dashed
 */

/**
 * @typedef {object} Slide
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} main
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} side
 * @property {string} caption
 */

/**
 * @typedef {object} Slider
 * @property {string} [key]
 * @property {OfferedOrder} order
 * @property {string} [closed]
 * @property {boolean} [only_if_open]
 * @property {"slider"} kind
 * @property {string} label
 * @property {number | null} value
 * @property {string} submit
 */

/**
 * @typedef {object} Span
 * @property {string} label
 * @property {string} note
 * @property {string} tone
 * @property {number} low
 * @property {number} high
 * @property {number} value
 * @property {number | null} ring
 */

/**
 * @typedef {object} Spans
 * @property {string} summary
 * @property {string} title
 * @property {"spans"} kind
 * @property {Axis} axis
 * @property {Span[]} rows
 * @property {Mark[]} marks
 */

/**
 * @typedef {object} Stat
 * @property {string} [key]
 * @property {"stat"} kind
 * @property {string} label
 * @property {string} value
 * @property {string} note
 * @property {string} tone
 */

/**
 * @typedef {object} Student
 * @property {number} id
 * @property {string} name
 * @property {boolean} here
 * @property {boolean} done
 * @property {boolean} removed
 * @property {string} code
 * @property {string} school_id
 * @property {string[]} orders
 */

/**
 * @typedef {object} StudentFrame
 * @property {"snapshot"} type
 * @property {string} place
 * @property {string} title
 * @property {boolean} paused
 * @property {string} name
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} blocks
 * @property {boolean} [ended]
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} [ask_id]
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} [menu]
 * @property {Button[]} [moves]
 * @property {number} [step]
 * @property {number} [steps]
 * @property {boolean} [finished]
 */

/**
 * @typedef {object} Table
 * @property {string} [key]
 * @property {"table"} kind
 * @property {string[]} head
 * @property {string[][]} rows
 * @property {number | null} marked
 */

/**
 * @typedef {object} TeacherFrame
 * @property {"snapshot"} type
 * @property {string} place
 * @property {string} title
 * @property {boolean} paused
 * @property {boolean} ended
 * @property {string | null} lesson
 * @property {number} step
 * @property {number} steps
 * @property {Slide} slide
 * @property {number} people
 * @property {number} simulated
 * @property {boolean} simulated_play
 * @property {boolean} locked
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} tools
 * @property {Button | null} back
 * @property {Button | null} next
 * @property {Button | null} pause
 * @property {Button[]} shortcuts
 * @property {Button | null} simulate
 * @property {Button | null} leave
 * @property {Button | null} end
 * @property {Button[]} lessons
 * @property {Button[]} plan
 * @property {Asking | null} asking
 * @property {Button | null} restart
 * @property {Button | null} lock
 * @property {Button[]} switches
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} keep
 * @property {Button | null} erase
 * @property {Notes | null} notes
 * @property {number} minutes_here
 * @property {boolean} has_task
 * @property {Student[]} roster
 * @property {[string, string][]} files
 * @property {(Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree)[]} homework
 * @property {boolean} erased
 */

/**
 * @typedef {object} Tree
 * @property {"tree"} kind
 * @property {string} summary
 * @property {string[]} heads
 * @property {Branch[]} branches
 */

/**
 * @typedef {object} When
 * @property {string} [key]
 * @property {"when"} kind
 * @property {string} text
 * @property {number | null} at
 */

/**
 * @typedef {object} Words
 * @property {string} [key]
 * @property {"text"} kind
 * @property {string} text
 * @property {string} style
 */

/** @typedef {Buttons | Form | Slider | Builder | DiceLog | Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names | Row | Link | Section | Folded | Felt | Invitation | Dots | Bars | Spans | Lines | Tree} Block */

export {};
