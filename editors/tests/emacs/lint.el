;;; lint.el --- Byte-compile and checkdoc a file  -*- lexical-binding: t; -*-

;;; Commentary:

;; Run as `emacs -Q --batch -l lint.el FILE'.  Any warning is a failure.

;;; Code:

(require 'bytecomp)
(require 'checkdoc)

(let* ((file (pop command-line-args-left))
       (compiled (make-temp-file "lint" nil ".elc"))
       (byte-compile-error-on-warn t)
       (byte-compile-dest-file-function (lambda (_) compiled))
       (compiles (byte-compile-file file)))
  (delete-file compiled)
  ;; checkdoc has no result.  It reports as warnings.
  (checkdoc-file file)
  (kill-emacs (if (and compiles (not (get-buffer "*Warnings*"))) 0 1)))

;;; lint.el ends here
