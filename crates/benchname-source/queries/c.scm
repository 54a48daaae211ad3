(function_definition) @function
(function_definition
  declarator: [
    (function_declarator declarator: (identifier) @function.name)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @function.name))
  ]) @function
(function_definition
  declarator: [
    (function_declarator parameters: (_ (parameter_declaration declarator: (_) @parameter)))
    (pointer_declarator
      declarator: (function_declarator
        parameters: (_ (parameter_declaration declarator: (_) @parameter))))
  ])

[(compound_statement) (for_statement)] @scope
[(do_statement) (for_statement) (while_statement)] @loop
(for_statement initializer: (_) @loop.start)
(for_statement update: (_) @branch)
[(case_statement) (conditional_expression) (if_statement) (preproc_if) (preproc_ifdef)] @branch
(if_statement alternative: (_) @branch.else)
(if_statement condition: (_) @test)
(switch_statement condition: (_) @test)
(preproc_if alternative: (_) @branch.else)
(preproc_ifdef alternative: (_) @branch.else)
(preproc_if condition: (number_literal) @_never !alternative (#any-of? @_never "0")) @skip
(preproc_elif) @branch
(preproc_elif alternative: (_) @branch.else)
(binary_expression operator: ["&&" "||"] right: (_) @branch)

(preproc_def name: (_) @declare @constant value: (_) @value)
(declaration declarator: (_) @declare)
(init_declarator declarator: (_) @assign value: (_) @value)
(assignment_expression left: (_) @assign operator: "=" right: (_) @value)
(assignment_expression left: (_) @change)
(update_expression argument: (_) @change)
(pointer_expression operator: "&" argument: (identifier) @change)

(call_expression
  function: (identifier) @_writer
  arguments: (_ . (identifier) @assign)
  (#any-of? @_writer "snprintf" "sprintf" "strcpy")) @value
(call_expression
  function: (identifier) @_writer
  arguments: (_ . (identifier) @append . (_) @value)
  (#any-of? @_writer "strcat"))
(call_expression
  function: (_) @callee
  arguments: (_ (identifier) @lend)
  (#not-any-of? @callee
    "fprintf" "fputs" "printf" "puts" "snprintf" "sprintf" "std::printf" "std::puts"
    "std::fprintf" "std::format" "std::print" "std::println" "std::snprintf" "std::string"
    "std::to_string" "strcat" "strcmp" "strcpy" "string" "strlen" "to_string"))
; Through a pointer into it, anything may write to a buffer.
(argument_list
  [
    (binary_expression left: (identifier) @lend operator: "+")
    (pointer_expression operator: "&" argument: (subscript_expression argument: (identifier) @lend))
  ])
(init_declarator declarator: (pointer_declarator) value: (identifier) @lend)

(call_expression function: (_) @callee) @call
