[(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @use

[
  (arrow_function)
  (function_declaration)
  (function_expression)
  (generator_function)
  (generator_function_declaration)
  (method_definition)
] @function
(function_declaration name: (identifier) @function_name) @function
(variable_declarator
  name: (identifier) @function_name
  value: [(arrow_function) (function_expression)] @function)
(function_expression name: (_) @declare)
(generator_function_declaration name: (_) @hoist)
(arrow_function parameter: (_) @parameter)
(formal_parameters [(array_pattern) (identifier) (object_pattern) (rest_pattern)] @parameter)
(formal_parameters (assignment_pattern left: (_) @parameter right: (_) @value))

[(for_in_statement) (for_statement) (statement_block) (switch_body)] @scope

[(do_statement) (for_in_statement) (while_statement)] @loop
(for_statement) @loop_endless
(for_statement initializer: (_) @before)
(for_statement condition: (_) @loop_test)
(for_statement increment: (_) @loop_update)
(while_statement condition: (_) @loop_test)
(do_statement condition: (_) @loop_test_last)
(for_in_statement
  left: [(identifier) (array_pattern . (identifier) . (identifier))] @loop_item
  operator: "of"
  right: (_) @loop_items)
(call_expression
  function: (member_expression object: (_) @loop_items property: (_) @_method)
  arguments: (_ . (_) @loop_callback)
  (#any-of? @_method "forEach" "map")) @loop

(if_statement condition: (_) @test) @branch
(if_statement alternative: (_) @else)
(ternary_expression condition: (_) @test alternative: (_) @else) @branch
(binary_expression left: (_) @before @test operator: "&&") @branch
(binary_expression left: (_) @before @test_not operator: "||") @branch
[
  (assignment_pattern)
  (object_assignment_pattern)
  (augmented_assignment_expression operator: ["&&=" "||=" "??="])
  (binary_expression operator: "??")
] @branch
(switch_statement value: (_) @subject) @switch
(switch_statement body: (_ [(switch_case value: (_) @case) @clause (switch_default) @else]))

(break_statement !label) @break
(continue_statement !label) @continue
[
  (await_expression)
  (break_statement label: (_))
  (continue_statement label: (_))
  (optional_chain)
  (yield_expression)
] @jump
(return_statement) @return
(return_statement (_) @value) @return
(throw_statement) @stop

(variable_declaration (variable_declarator name: (_) @hoist))
(lexical_declaration (variable_declarator name: (_) @declare))
(lexical_declaration (variable_declarator name: (_) @reset !value))
(class_declaration name: (_) @hoist)
(for_in_statement kind: ["const" "let"] left: (_) @declare)
(for_in_statement kind: "var" left: (_) @hoist)
(for_in_statement left: (_) @change)

(variable_declarator name: (_) @assign value: (_) @value)
(variable_declarator
  name: (object_pattern
    [
      (shorthand_property_identifier_pattern) @assign @member
      (pair_pattern key: (property_identifier) @member value: (identifier) @assign)
    ])
  value: (_) @value)
(assignment_expression left: (_) @assign right: (_) @value)
(augmented_assignment_expression left: (_) @append operator: "+=" right: (_) @value)
(augmented_assignment_expression left: (_) @update right: (_) @value)
(update_expression argument: (_) @update)
(unary_expression operator: "delete" argument: (_) @mutate)
(call_expression
  function: (member_expression object: (identifier) @push property: (_) @_method)
  arguments: (_ . (_) @value)
  (#any-of? @_method "push"))

(import_statement
  (import_clause
    [
      (identifier) @declare @constant
      (namespace_import (identifier) @declare @constant)
      (named_imports (import_specifier name: (identifier) @declare @constant @member !alias))
      (named_imports
        (import_specifier name: [(identifier) "default"] @member alias: (_) @declare @constant))
    ])) @value
(export_statement
  declaration: [
    (function_declaration name: (_) @export)
    (_ (variable_declarator name: (_) @export))
  ])

(call_expression
  function: (parenthesized_expression [(arrow_function) (function_expression)] @callee)) @call
(call_expression function: (_) @callee) @call
(new_expression constructor: (_) @callee) @call
; A call whose callback is half-typed falls apart, but its name is whole.
(ERROR (identifier) @callee . "(" . (_) @call . ",")
(import_statement) @load
(call_expression
  function: (member_expression property: (_) @_method)
  (#any-of? @_method "tic" "toc")) @clock

(call_expression function: (identifier) @reflection (#any-of? @reflection "eval"))
(with_statement) @reflection
((identifier) @reflection_on_parameters (#any-of? @reflection_on_parameters "arguments"))
((identifier) @reflection_on_undeclared
  (#any-of? @reflection_on_undeclared "global" "globalThis" "window"))
; Code may replace the built-in functions that are evaluated.
(assignment_expression
  left: (member_expression object: [(identifier) @reflection (_ object: (identifier) @reflection)])
  (#any-of? @reflection "Array" "Math" "Number" "String"))
